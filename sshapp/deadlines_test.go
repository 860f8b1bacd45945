package sshapp

import (
	"context"
	"io"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
)

func (r *rig) expectHangUp(w *wire, notBefore, by time.Duration) {
	r.Helper()
	pass(notBefore)
	if isClosed(w.hungUp) {
		r.Fatalf("hung up before %v", notBefore)
	}
	pass(by - notBefore)
	if !isClosed(w.hungUp) {
		r.Fatalf("still connected after %v", by)
	}
}

func TestWaitingForAClientLastsThirtySeconds(t *testing.T) {
	for name, begin := range map[string]func(*rig) *wire{
		"no handshake": func(r *rig) *wire {
			w := r.dial(from(home))
			r.Cleanup(func() { _ = w.Close() })
			return w
		},
		"no session": func(r *rig) *wire { return r.connect("ada").wire },
		"no command": func(r *rig) *wire {
			c := r.connect("ada")
			c.terminal(80, 24)
			return c.wire
		},
		"no further session": func(r *rig) *wire {
			c := r.connect("ada")
			pass(20 * time.Second)
			c.expect("rooms", 0)
			return c.wire
		},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, arcade.Config{}, func(r *rig) { r.expectHangUp(begin(r), 29*time.Second, 31*time.Second) })
		})
	}
}

func TestSilentPeerIsDroppedAndKeepsItsSeat(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		key := r.newKey()
		c := r.connect("ada", key)
		c.play("snakes den")
		visit := r.server.arcade.People.Everyone()[0]
		close(c.wire.lost)
		before := r.server.arcade.BytesSent()
		r.expectHangUp(c.wire, 43*time.Second, 46*time.Second)
		if sent := r.server.arcade.BytesSent() - before; sent > 16<<10 {
			r.Errorf("%d bytes were written to a peer that answered nothing", sent)
		}
		if _, dropped, _ := visit.Held(); !dropped {
			r.Error("the seat was not kept")
		}
		r.connect("ada", key).play("")
		if rooms := r.server.arcade.Reports.Census(t.Context()).Connections; len(rooms) != 1 || rooms[0].Room != "den" {
			r.Errorf("after coming back to the menu: %+v", rooms)
		}
	})
}

// rawSession starts a command on a channel whose output is left to the caller,
// and counts the probes that it answers.
func (c *client) rawSession(line string) (gossh.Channel, chan struct{}) {
	channel, requests, err := c.OpenChannel("session", nil)
	check(c.t, err)
	probes := make(chan struct{}, 10_000)
	go func() {
		for request := range requests {
			probes <- struct{}{}
			_ = request.Reply(false, nil)
		}
	}()
	_, err = channel.SendRequest("pty-req", true, gossh.Marshal(struct {
		Term                string
		Columns, Rows, W, H uint32
		Modes               string
	}{Term: "xterm-256color", Columns: 80, Rows: 24}))
	check(c.t, err)
	_, err = channel.SendRequest("exec", true, gossh.Marshal(struct{ Line string }{line}))
	check(c.t, err)
	return channel, probes
}

func TestProbesAreFewAndKeepAQuietPlayerConnected(t *testing.T) {
	for line, most := range map[string]int{"menu": 10, "tanks": 130} {
		t.Run(line, func(t *testing.T) {
			withRig(t, arcade.Config{}, func(r *rig) {
				c := r.connect("ada")
				channel, probes := c.rawSession(line)
				go func() { _, _ = io.Copy(io.Discard, channel) }()
				pass(2 * time.Minute)
				if isClosed(c.wire.hungUp) || len(probes) < 8 || len(probes) > most {
					r.Errorf("hung up: %v, after %d probes; want 8 to %d", isClosed(c.wire.hungUp), len(probes), most)
				}
			})
		})
	}
}

func TestClientThatAnswersButTakesNoOutputIsDropped(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		c := r.connect("ada")
		channel, _ := c.rawSession("tanks")
		// Resizing has whole screens drawn, which soon fills the SSH window.
		var stuckAt time.Time
		for began, sent, i := time.Now(), int64(-1), uint32(0); !isClosed(c.wire.hungUp); i++ {
			_, _ = channel.SendRequest("window-change", false, gossh.Marshal(struct{ Columns, Rows, W, H uint32 }{200 + i%2, 70, 0, 0}))
			pass(resizeInterval)
			if now := r.server.arcade.BytesSent(); now != sent && !isClosed(c.wire.hungUp) {
				sent, stuckAt = now, time.Now()
			}
			if time.Since(began) > 10*time.Minute {
				r.Fatalf("still connected after %d bytes", sent)
			}
		}
		if waited := time.Since(stuckAt).Round(time.Second); waited != silenceLimit {
			r.Errorf("dropped %v after the last write", waited)
		}
		if visits := r.server.arcade.People.Everyone(); len(visits) != 0 {
			r.Errorf("%d visits are left", len(visits))
		}
	})
}

func TestShutdownDeliversFarewellsAndCutsTheRest(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		present := r.connect("ada").play("tanks")
		gone, idle := r.connect("bob"), r.connect("cyd")
		gone.play("tanks")
		close(gone.wire.lost)

		began := time.Now()
		r.server.arcade.Hub.Close("Back in a minute.")
		check(r, r.server.Shutdown(context.Background()))
		if took := time.Since(began); took != farewellWait {
			r.Errorf("the shutdown took %v", took)
		}
		expectText(r.T, present.text(), "Back in a minute.")
		if !isClosed(gone.wire.hungUp) || !isClosed(idle.wire.hungUp) || len(r.server.arcade.People.Everyone()) > 0 {
			r.Error("a connection outlived the shutdown")
		}
	})
}
