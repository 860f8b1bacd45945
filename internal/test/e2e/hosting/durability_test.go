package hosting

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// lockDatabase holds the write lock in the sqlite3 shell, as a host might by mistake.
func (s *server) lockDatabase() (unlock func()) {
	shell := exec.CommandContext(s.t.Context(), need.Program(s.t, "sqlite3"), "-init", os.DevNull, "-cmd", ".timeout 30000", "data/hovershell.db")
	shell.Dir = s.dir
	input, err := shell.StdinPipe()
	check(s.t, err)
	output, err := shell.StdoutPipe()
	check(s.t, err)
	check(s.t, shell.Start())
	fmt.Fprintln(input, "BEGIN IMMEDIATE; SELECT 'locked';")
	_, err = bufio.NewReader(output).ReadString('\n')
	check(s.t, err)
	return func() {
		check(s.t, input.Close())
		check(s.t, shell.Wait())
	}
}

func TestWhatWasToldDuringALockIsStoredAfterTheNextStart(t *testing.T) {
	for _, end := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(end.String(), func(t *testing.T) {
			t.Parallel()
			s := newServer(t).start()
			bob := visitor{}.ask(t, "ws://"+s.http+"/ws", "Hello", message{"name": "bob"})
			bob.awaitText("Welcome", "bob")
			unlock := s.lockDatabase()
			bob.send("Join", message{"room": "quick", "seconds": 2})
			bob.awaitText("TanksState", `"results"`)
			expect(t, s.admin("ban", "192.0.2.1"), "will be stored")
			bob.send("SaveSetting", message{"name": "view", "value": "2d", "confirm": true})
			bob.awaitText("SettingSaved", "2d")
			s.signal(end)
			if code := s.exitCode(); end == syscall.SIGTERM && code != 0 {
				t.Errorf("nothing is lost, but the server exited with %d", code)
			}
			if stored := s.query(`SELECT count(*) FROM matches`); stored != "0" {
				t.Fatalf("%s rounds got past the lock", stored)
			}
			unlock()

			for range 2 {
				s.start().stop()
				expect(t, s.query(`SELECT (SELECT count(*) FROM match_results WHERE name = 'bob' AND finished), (SELECT count(*) FROM active_bans),
					(SELECT count(*) FROM admin_actions), (SELECT value FROM settings)`), "1|1|1|2d")
			}
			if end == syscall.SIGTERM {
				expect(t, s.query(`SELECT count(*) FROM match_results JOIN replay_players USING (replay) WHERE name = 'bob' AND finished`), "1")
			}
		})
	}
}
