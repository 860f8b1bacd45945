package hosting

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// onAFullDisk runs a script where ./full is a copy of the data folder, on a file
// system with no room left.
func (s *server) onAFullDisk(script string) string {
	needLinux(s.t)
	unshare := need.Program(s.t, "unshare")
	if exec.Command(unshare, "-rm", "true").Run() != nil {
		need.Missing(s.t, "mounting a small disk needs user namespaces")
	}
	return run(s.t, s.dir, []string{"hovershell=" + s.program, "HOVERSHELL_DATA=full", "HOVERSHELL_SSH=" + s.ssh, "HOVERSHELL_HTTP=" + s.http},
		unshare, "-rm", "sh", "-ec", `exec 2>&1; mkdir -p full; mount -t tmpfs -o size=8m disk full; cp data/* full; rm -f full/*-shm
		cat /dev/zero >full/filler 2>/dev/null || true
		`+script)
}

func TestAFullDiskIsNamedAndCanBeBackedUp(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*server){
		"after a stop":  (*server).stop,
		"after a crash": func(s *server) { check(s.t, s.cmd.Process.Kill()); s.exitCode() }, // which leaves ada in the log alone
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t).start()
			visitor{}.ask(t, "ws://"+s.http+"/ws", "Hello", message{"name": "ada"}).awaitText("Welcome", "ada")
			end(s)
			expect(t, s.onAFullDisk(`"$hovershell" backup copy.db; "$hovershell" backup - >stream.db`), "Wrote copy.db")
			for _, file := range []string{"copy.db", "stream.db"} {
				expect(t, s.queryFile(filepath.Join(s.dir, file), `PRAGMA integrity_check; SELECT name FROM players`), "ok\nada")
			}
			expect(t, s.onAFullDisk(`! timeout 60 "$hovershell"`), "full/hovershell.db: the disk is full")
			expect(t, s.onAFullDisk(`! "$hovershell" backup full/copy.db; test ! -e full/copy.db`), "full/copy.db: the disk is full")
			expect(t, s.onAFullDisk(`! timeout 60 "$hovershell" --data full/new`), "the disk is full")
		})
	}
}
