# Read by deploy/release, from the folder that it has just archived.
name: hovershell
version: ${VERSION}
arch: ${ARCH}
section: games
priority: optional
maintainer: Hovershell <root@localhost>
license: MIT
description: |
  real-time multiplayer games for ssh and the browser
  A server for hovertanks and snakes, with chat, bots and lasting stats.
depends: [passwd, ca-certificates]
suggests: [sqlite3]
contents:
  - src: hovershell
    dst: /usr/bin/hovershell
  - src: deploy/hovershell.service
    dst: /usr/lib/systemd/system/hovershell.service
  - src: deploy/debian/hovershell.env
    dst: /etc/hovershell/hovershell.env
    type: config|noreplace
    # It may hold NATS's password. systemd reads it as root.
    file_info: {mode: 0600}
  - src: deploy/debian/admin_keys
    dst: /etc/hovershell/admin_keys
    type: config|noreplace
  - src: docs/*.md
    dst: /usr/share/doc/hovershell/
  - src: LICENSE
    dst: /usr/share/doc/hovershell/copyright
scripts:
  postinstall: deploy/debian/postinst
  preremove: deploy/debian/prerm
  postremove: deploy/debian/postrm
