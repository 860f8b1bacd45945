#!/bin/sh
# Runs someone else's bot in a duel, with bubblewrap and socat:
#
#     sh confine.sh FOLDER COMMAND...
#
# The command starts in FOLDER. It can read that and /usr, write only to a /tmp of its own,
# and connect only to the duel.
set -eu
: "${2:?usage: sh confine.sh FOLDER COMMAND...}" "${HOVERSHELL_SOCKET:?it is set by hovershell duel, which needs a temporary folder for it}"
folder=$1
shift

# The sandbox has a network of its own, with nothing on it. There, socat joins one port to the duel's socket.
# shellcheck disable=SC2016
inside='
command -v socat >/dev/null || { echo "socat is not installed"; exit 1; }
socat TCP-LISTEN:8080,bind=127.0.0.1,nodelay,fork UNIX-CONNECT:/run/duel &
until grep -q ":1F90 00000000:0000 0A" /proc/net/tcp; do kill -0 $! || exit; sleep 0.01; done
exec prlimit --data=1073741824 --nproc=128 -- "$@"'

# Only a control group limits all of a bot's processes together, and their shared memory. Making one needs systemd.
limit='systemd-run --user --scope --quiet --collect -p MemoryMax=1G -p MemorySwapMax=0 -p CPUQuota=100% -p TasksMax=128'
$limit true 2>/dev/null || limit=

# Debian's languages keep parts of themselves in /etc.
etc=
for path in /etc/alternatives /etc/ld.so.cache /etc/java-*; do
	etc="$etc --ro-bind-try $path $path"
done

# shellcheck disable=SC2086
$limit env -i PATH=/usr/bin HOME=/tmp LANG=C.UTF-8 PYTHONUNBUFFERED=1 HOVERSHELL_URL=ws://127.0.0.1:8080/ws \
	bwrap --unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session --die-with-parent \
	--ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 \
	$etc \
	--proc /proc --dev /dev --size 67108864 --tmpfs /tmp \
	--ro-bind "$folder" /bot --chdir /bot --ro-bind "$HOVERSHELL_SOCKET" /run/duel \
	--remount-ro /dev --remount-ro / \
	sh -c "$inside" sh "$@"
