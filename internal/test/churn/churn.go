// Package churn has people come and go at random in a real room, on a fake clock,
// so that a front end can check its results screen against the database.
package churn

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

const (
	roundTime = 45 * time.Second
	pace      = 500 * time.Millisecond
)

// Run plays two rounds. The seed picks the game, the mode and the bots, and all
// that people do. It checks each result against the database, and calls check with
// frames from all through the results, and the rows stored for them.
func Run(t *testing.T, seed uint64, check func(frame *room.Frame, stored []Row)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(dir, slog.New(slog.DiscardHandler))
		must(t, err)
		recorder := arcade.Recorder{Store: db}
		game := selfPlaying([]sim.Game{tanks.Game(), tanks.Game(), snakes.Game()}[seed%3], seed)
		hub := hub.New(engine.New(engine.Config{Games: []sim.Game{game}, OnKill: recorder.Kill, OnResult: recorder.Result}))
		c := crowd{hub: hub, random: rand.New(rand.NewPCG(seed, 0)), request: room.Request{Options: spec.Options{Mode: game.Modes[seed%2].Name}}}
		if seed%5 == 4 {
			c.request.Options.Bots, c.request.Options.Seats = room.NoBots, 4
		}
		for _, name := range []string{"ada", "bob", "cyd", "dee", "eve"} {
			account, err := db.Register(t.Context(), name, false, store.Credential{Kind: store.Key, Secret: name})
			must(t, err)
			c.people = append(c.people, room.Person{ID: account.ID, Name: name})
		}
		c.people = append(c.people, room.Person{ID: -1, Name: "guest-1"})
		frames := c.play(t)
		hub.Close("done")
		must(t, db.Close())

		results := map[int]*round.Result{}
		for _, frame := range frames {
			if results[frame.Round] == nil {
				results[frame.Round] = frame.Result
			}
			if frame.Result != results[frame.Round] {
				t.Errorf("round %d has two results", frame.Round)
			}
			check(frame, checkStored(t, dir, frame))
		}
	})
}

type crowd struct {
	hub     *hub.Hub
	random  *rand.Rand
	request room.Request
	people  []room.Person
	members [6]*hub.Member
}

// play returns the frames of results whose ratings have come.
func (c *crowd) play(t *testing.T) (frames []*room.Frame) {
	for i := range 4 {
		c.join(t, i)
	}
	watcher := c.hub.Enter(room.Person{ID: -2, Name: "guest-2"})
	must(t, watcher.Join(room.Request{Watch: true}))
	info, _ := watcher.Room()
	c.request.Room, c.request.Queue = info.Name, true
	sides, rounds := map[string]sim.Team{}, map[int]bool{}
	for {
		<-time.After(pace)
		synctest.Wait()
		_, frame, _ := watcher.Poll(nil)
		if len(rounds) == 2 && frame.Result == nil {
			return frames
		}
		if frame.Result != nil && frame.Stakes[0].Settled {
			frames, rounds[frame.Round] = append(frames, frame), true
		}
		for _, p := range frame.Players {
			key := fmt.Sprint(frame.Round, p.ID)
			if frame.Room.Phase == room.Playing && p.ID != 0 && !p.Benched {
				if side, known := sides[key]; known && side != p.Team {
					t.Errorf("%s changed sides in round %d", p.Name, frame.Round)
				}
				sides[key] = p.Team
			}
		}
		if frame.Tick > uint32(20*60*frame.Room.Game.TickRate) {
			t.Fatal("no two rounds were played in 20 minutes")
		}
		c.act(t, c.random.IntN(len(c.people)))
	}
}

func (c *crowd) act(t *testing.T, i int) {
	switch m, choice := c.members[i], c.random.IntN(16); {
	case m == nil && choice < 4:
		c.join(t, i)
	case m == nil:
	case choice == 0:
		m.Drop()
		c.members[i] = nil
	case choice == 1:
		m.Close()
		c.members[i] = nil
	case choice == 2: // in the hope of the other side
		m.Leave()
		c.join(t, (i+1)%len(c.people))
		must(t, m.Join(c.request))
	default:
		m.Input(sim.Input{})
	}
}

func (c *crowd) join(t *testing.T, i int) {
	c.members[i] = c.hub.Enter(c.people[i])
	must(t, c.members[i].Join(c.request))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
