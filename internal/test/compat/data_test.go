package compat

import (
	"bytes"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

const bobsToken = "BOBSTOKENBOBSTOKENBOBSTOKE"

func TestReleasedMigrationsAreUnedited(t *testing.T) {
	eachRelease(t, func(t *testing.T, release string) {
		files, _ := filepath.Glob(filepath.Join(release, "migrations/*.sql"))
		if len(files) == 0 {
			t.Fatal("the release has no migrations")
		}
		for _, file := range files {
			if name := filepath.Base(file); read(t, file) != read(t, today, "migrations", name) {
				t.Errorf("%s was edited: add the next migration instead", name)
			}
		}
	})
}

func hasDeletedName(t *testing.T, data string) bool {
	file, err := os.ReadFile(filepath.Join(data, "hovershell.db"))
	check(t, err)
	return bytes.Contains(file, []byte("gone"))
}

func TestAReleasedDataFolderOpensUnchanged(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) {
		data, ada, eve := t.TempDir(), terminal.NewKey(t), terminal.NewKey(t)
		hasRooms := filepath.Base(release) != firstRelease
		fill := []string{absolute(t, "testdata/fill/main.go")}
		if hasRooms {
			fill = append(fill, absolute(t, "testdata/fill/daily.go"))
		}
		run(t, ".", build(t, release, fill...),
			data, ssh.FingerprintSHA256(ada.Signer.PublicKey()), ssh.FingerprintSHA256(eve.Signer.PublicKey()), bobsToken)
		organiser := terminal.NewKey(t)
		admins := filepath.Join(t.TempDir(), "admins")
		check(t, os.WriteFile(admins, []byte(ada.Authorized()+organiser.Authorized()), 0o600))
		flags := []string{"--data", data, "--admin-keys", admins, "--max-per-ip", "0"}

		old := host.Spawn(t, build(t, release, "./cmd/hovershell"), flags...)
		var (
			room   *namedRoom
			cup    *tournament
			paused *roundInPlay
		)
		if hasRooms {
			room, cup = newNamedRoom(t, old, "den"), startTournament(t, old, organiser)
			room.play(t)
			command(t, old, organiser, "list", "friday", "--game", "tanks", "--mode", "teams", "--time", "5m")
		}
		reports, keys := readReports(t, old), hostKeys(t, old)
		if hasRooms {
			paused = newRound(t, old, "arena", account{})
			paused.start()
			paused.awaitKill()
		}
		old.Stop()
		db := old.DB()
		views := readViews(t, db)
		if old.Count(`SELECT count(*) FROM match_results WHERE rating_change <> 0`) == 0 {
			t.Fatal("testdata/fill moved no rating")
		}
		check(t, db.Close())
		if !hasDeletedName(t, data) {
			t.Fatal("the release left nothing of the account that testdata/fill deleted")
		}

		server := host.Start(t, flags...)
		if hasDeletedName(t, data) {
			t.Error("the deleted account's name is still in the file")
		}
		expectViews(t, server.DB(), views)
		if hasRooms {
			paused.expectResumed(t, server)
		}
		terminal.SSH{Addr: server.SSH, Key: eve}.Open(t, "tanks").WaitFor("spam")
		if !hasRooms {
			// The first release left a banned player on the leaderboards, and she must return to the same place.
			command(t, server, ada, "unban", "eve")
		}
		for line, now := range readReports(t, server) {
			if !keeps(now, reports[line]) {
				t.Errorf("%s prints\n%v\nand printed\n%v", line, now, reports[line])
			}
		}
		if now := hostKeys(t, server); now != keys {
			t.Errorf("the host keys are\n%sand were\n%s", now, keys)
		}
		expectSignIns(t, server, ada)
		if hasRooms {
			room.expectKept(t, server)
			room.expectReplay(t, server)
			expectStandingRoom(t, server, "friday", "teams")
			cup.expectToGoOn(t, server)
			paused.expectStored(t, server)
		}
		server.Stop()
		expectPreferences(t, data)
	})
}

// command runs an SSH command that must succeed, and returns what it printed.
func command(t *testing.T, server *host.Host, key terminal.Key, line ...string) string {
	t.Helper()
	got := terminal.SSH{Addr: server.SSH, Key: key}.Run(t, line...)
	if got.Code != 0 {
		t.Fatalf("%s: %+v", line, got)
	}
	return got.Stdout
}

// hostKeys returns the key of each kind that the server proves it has.
func hostKeys(t *testing.T, server *host.Host) (keys string) {
	t.Helper()
	for _, algorithm := range []string{ssh.KeyAlgoED25519, ssh.KeyAlgoECDSA256, ssh.KeyAlgoRSASHA256} {
		connection, err := ssh.Dial("tcp", server.SSH, &ssh.ClientConfig{
			User: "nokey", HostKeyAlgorithms: []string{algorithm},
			Auth: []ssh.AuthMethod{ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })},
			HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
				keys += string(ssh.MarshalAuthorizedKey(key))
				return nil
			},
		})
		check(t, err)
		_ = connection.Close()
	}
	return keys
}

func expectSignIns(t *testing.T, server *host.Host, ada terminal.Key) {
	t.Helper()
	if got := (terminal.SSH{Addr: server.SSH, Key: ada}).Run(t, "stats"); got.Code != 0 || !strings.Contains(got.Stdout, "ada") {
		t.Errorf("ada's key got %+v", got)
	}

	bob := dial(t, server)
	check(t, bob.SendHello(&protocol.Hello{Token: bobsToken}))
	if welcome, err := client.Await[*protocol.Welcome](patiently(t), bob); err != nil || welcome.Name != "bob" || welcome.Guest {
		t.Errorf("bob's token got %v, %v", welcome, err)
	}
}

// expectPreferences checks what no view shows.
func expectPreferences(t *testing.T, data string) {
	t.Helper()
	s, err := store.Open(data, slog.New(slog.DiscardHandler))
	check(t, err)
	defer s.Close()
	eve, err := s.Named(t.Context(), "eve")
	check(t, err)
	bob, err := s.Named(t.Context(), "bob")
	if err != nil || bob.Settings["volume"] != "3" || bob.Ignored[eve.ID] != "eve" || bob.MutedUntil.UTC().Year() != 2100 {
		t.Errorf("bob is %+v, %v", bob, err)
	}
	if ada, err := s.Find(t.Context(), store.Credential{Kind: store.Token, Secret: "phone"}); err != nil || ada.Name != "ada" {
		t.Errorf("ada's second device finds %+v, %v", ada, err)
	}
}
