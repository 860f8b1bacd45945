package sshapp

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
)

func (r *rig) expectRefusal(address, why string) {
	r.Helper()
	_, err := r.tryConnect(address, keylessUser)
	expectText(r.T, fmt.Sprint(err), why)
}

func TestConnectionsAreLimitedByNetwork(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 1}, func(r *rig) {
		first, err := r.tryConnect("2001:db8::1", keylessUser)
		check(r, err)
		r.expectRefusal("2001:db8::2", "the limit is 1 at once")
		_, err = r.tryConnect("2001:db8:0:1::1", keylessUser)
		check(r, err)

		check(r, first.Close())
		pass(0)
		_, err = r.tryConnect("2001:db8::2", keylessUser)
		check(r, err)
	})
}

func TestUnfinishedHandshakesAreLimited(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		inside := r.connect("ada")
		for i := range maxHandshakes {
			if i == maxHandshakes-1 {
				r.connect("bob") // finished handshakes do not count
			}
			defer r.dial(from(home)).Close()
		}
		pass(0)
		r.expectRefusal(home, "1024 unfinished handshakes")
		inside.expect("rooms", 0)
		pass(handshakeLimit)
		r.connect("cyd").expect("rooms", 0)
	})
}

func TestAddressThatIsSlowToArriveHoldsNobodyUp(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		header := make(chan struct{})
		defer close(header)
		defer r.dial(func() net.Addr { <-header; return from(home)() }).Close()
		r.connect("ada").expect("rooms", 0)
	})
}

func TestSessionsOnAConnectionAreLimited(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		c := r.connect("ada")
		var last *gossh.Session
		for range maxSessions {
			last = c.session()
		}
		_, err := c.NewSession()
		expectText(r.T, fmt.Sprint(err), "the limit is 4 sessions")
		check(r, last.Close())
		pass(0)
		c.expect("rooms", 0)
	})
}

func TestOversizedRequestsAreRefused(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		c := r.connect("ada")
		c.expect("stats "+strings.Repeat("x", maxCommandBytes), 1, "at most 2048 bytes")
		key := r.newKey()
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(key)}})
		boss := r.connect("boss", key)
		boss.expect("sql select 6 * 7 /*"+strings.Repeat("x", 7900)+"*/ AS n", 0, "42")
		boss.expect("sql "+strings.Repeat("x", maxAdminCommandBytes), 1, "at most 8192 bytes")

		session, long := c.session(), strings.Repeat("x", maxEnvBytes+1)
		if session.Setenv("LANG", long) == nil {
			r.Error("an oversized variable was taken")
		}
		for range maxEnvVariables {
			check(r, session.Setenv("LANG", "C"))
		}
		if session.Setenv("LANG", "C") == nil {
			r.Error("one variable too many was taken")
		}
		check(r, session.Run("rooms"))
	})
}

func TestMalformedRequestsAreRefused(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		session := r.connect("ada").session()
		for _, kind := range []string{"window-change", "pty-req", "env", "exec", "x11-req", "auth-agent-req@openssh.com"} {
			if granted, err := session.SendRequest(kind, true, []byte{1}); granted || err != nil {
				r.Errorf("%s: granted %v, error %v", kind, granted, err)
			}
		}
		check(r, session.Run("rooms"))
	})
}

func TestHugePasteIsSlowedAndDisconnectsNobody(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		const size = 5 << 20
		p := r.connect("ada").play("menu")
		began := time.Now()
		_, err := io.WriteString(p.keys, "\x1b[200~"+strings.Repeat("x", size)+"\x1b[201~\x03")
		check(r, err)
		check(r, p.Wait())
		if took, least := time.Since(began), (size-inputBurst)/inputBytesPerSecond*time.Second; took < least {
			r.Errorf("read in %v, want at least %v", took, least)
		}
		expectText(r.T, p.text(), "Thanks for playing")
	})
}

func TestAClientThatHasGoneIsNotKeptForTheInputThatItLeft(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		c := r.connect("ada")
		p := c.play("tanks")
		_, err := io.WriteString(p.keys, strings.Repeat("wasd", 1<<18))
		check(r, err)
		close(c.wire.reset)
		pass(5 * time.Second)
		if !isClosed(c.wire.hungUp) {
			r.Error("the server still reads")
		}
	})
}

// faultyLog panics when an admin acts.
type faultyLog struct{ slog.Handler }

func (faultyLog) Enabled(context.Context, slog.Level) bool { return true }

func (faultyLog) Handle(_ context.Context, record slog.Record) error {
	if record.Message == "admin action" {
		panic("injected fault")
	}
	return nil
}

func TestPanicEndsOnlyItsOwnConnection(t *testing.T) {
	withRig(t, arcade.Config{Log: slog.New(faultyLog{})}, func(r *rig) {
		bystander := r.connect("ada").play("snakes")
		key := r.newKey()
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(key)}})
		r.connect("bob", key).expect("announce hello", 1, "Something went wrong")

		faulty := r.dial(func() net.Addr { panic("injected fault") })
		before := bystander.text()
		pass(5 * time.Second)
		if !isClosed(faulty.hungUp) || bystander.text() == before {
			r.Error("the faulty connection is open, or the bystander's game has stopped")
		}
	})
}
