package sshapp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
)

func TestFurtherSessionsCountAsConnections(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 2}, func(r *rig) {
		c := r.connect("ada")
		first, _ := c.session(), c.session()
		_, err := c.NewSession()
		expectText(r.T, fmt.Sprint(err), "the limit is 2 at once")
		r.expectRefusal(home, "the limit is 2 at once")
		check(r, first.Close())
		pass(0)
		r.connect("bob").expect("rooms", 0)
	})
}

func TestCommandsArePaidForByTheAccount(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		key := r.newKey()
		r.connect("ada", key).play("snakes --bots off")
		c := r.connect("ada", key)
		for range 200 {
			c.expect("rooms", 0)
			pass(0)
		}
		r.connect("ada", key).expect("top", 1, "the limit is 200 reports")
		r.connect("bob").expect("top", 0)
	})
}

func TestAnAdminGetsInFromAnAddressThatIsFull(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 1}, func(r *rig) {
		boss := r.newKey()
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(boss)}})
		pupil := r.connect("ada")
		for range 200 {
			pupil.expect("rooms", 0)
			pass(0)
		}
		_, err := pupil.NewSession()
		expectText(r.T, fmt.Sprint(err), "the limit is 200 SSH sessions")

		var told string
		_, _, _, err = gossh.NewClientConn(r.dial(from(home)), "", &gossh.ClientConfig{
			User: keylessUser, Auth: []gossh.AuthMethod{gossh.PublicKeys(r.newKey()), gossh.KeyboardInteractive(nil)},
			HostKeyCallback: gossh.InsecureIgnoreHostKey(), BannerCallback: func(text string) error { told += text; return nil },
		})
		if err == nil || strings.Count(told, "the limit is 1 at once") != 1 {
			r.Errorf("another pupil got %v, and was told %q", err, told)
		}
		r.connect("boss", r.newKey(), boss).expect("who", 0)
	})
}

func TestInputIsCountedForTheAddress(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 64}, func(r *rig) {
		var typing sync.WaitGroup
		began := time.Now()
		for range 32 {
			c := r.connect("ada")
			typing.Go(func() {
				if _, _, err := c.SendRequest("filler", true, make([]byte, 100<<10)); err != nil {
					r.Error(err)
				}
			})
		}
		typing.Wait()
		if time.Since(began) < 8*time.Second {
			r.Errorf("3 MiB were read in %v", time.Since(began))
		}
	})
}

func TestKeysCostMoreThanOtherBytes(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 64}, func(r *rig) {
		var pasting sync.WaitGroup
		players := make([]*player, 8)
		for i := range players {
			players[i] = r.connect("ada").play("menu")
		}
		began := time.Now()
		for _, p := range players {
			pasting.Go(func() {
				_, err := io.WriteString(p.keys, "\x1b[200~"+strings.Repeat("x", 128<<10)+"\x1b[201~\x03")
				if err := errors.Join(err, p.Wait()); err != nil {
					r.Error(err)
				}
			})
		}
		pasting.Wait()
		if time.Since(began) < 7*time.Second {
			r.Errorf("a megabyte of keys was read in %v", time.Since(began))
		}
	})
}

func TestPressesCostMoreThanAPaste(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 64}, func(r *rig) {
		p, began := r.connect("ada").play("menu"), time.Now()
		for range 20 {
			_, err := io.WriteString(p.keys, strings.Repeat("\t", 4000))
			check(r, err)
			pass(time.Millisecond) // presses are paid for once they have been decoded
		}
		_, err := io.WriteString(p.keys, "\x03")
		if err := errors.Join(err, p.Wait()); err != nil || time.Since(began) < time.Second {
			r.Errorf("80,000 presses, which as a paste would not wait, were read in %v: %v", time.Since(began), err)
		}
	})
}

// A page pays for what it asks of the table of requests. The arcade's parts would answer it for nothing.
func TestTerminalPagesAskOnlyTheTable(t *testing.T) {
	files, err := filepath.Glob("internal/*/*.go")
	check(t, err)
	unpaid := regexp.MustCompile(`\.(People|Reports|Store|Moderator)\.\w+|\.Hub\.Rooms|([mM]ember|[vV]isit)\.(Join|Say|Tell|Order|Answer|Link)\(`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		check(t, err)
		if found := unpaid.Find(source); found != nil && !strings.HasSuffix(file, "_test.go") && !strings.Contains(file, "admin") {
			t.Errorf("%s uses %s: add a row to package request, and ask that", file, found)
		}
	}
	if len(files) == 0 {
		t.Error("the pages have moved")
	}
}
