package tournament_test

import (
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// A club is a server with no front end, on a fake clock.
type club struct {
	*arcade.Arcade
	t    *testing.T
	dir  string
	dead *atomic.Bool
	// quick is the last result of a public room.
	quick atomic.Pointer[round.Result]
	// here has a connection for each player who is online. The strong ones hold fire.
	here   map[string]*arcade.Visit
	strong map[string]bool
	// told and brackets are what each has been sent.
	told     map[*arcade.Visit]string
	brackets map[*arcade.Visit]*protocol.TournamentStatus
}

func inClub(t *testing.T, test func(*testing.T, *club)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &club{t: t, dir: t.TempDir(), strong: map[string]bool{}}
		c.open()
		defer c.crash()
		test(t, c)
	})
}

func (c *club) open() {
	log, dead := slog.New(slog.DiscardHandler), new(atomic.Bool)
	db, err := store.Open(c.dir, log)
	site.Must(c.t, err)
	var a *arcade.Arcade
	hub := hub.New(engine.New(engine.Config{Games: []sim.Game{site.Push}, OnResult: func(result room.Result) {
		if result.Round.Room.Tournament != "" && !dead.Load() {
			a.Director.Played(result, true)
		}
		if result.Round.Room.Listed {
			c.quick.Store(result.Round)
		}
	}}))

	a = arcade.New(arcade.Config{Hub: hub, Store: db, Log: log})
	a.Moderator.SetKeys(moderation.Keys{Admins: []string{site.ByKey("boss").Key}})
	site.Must(c.t, a.Tournaments.Open(c.t.Context()))
	c.Arcade, c.dead, c.here = a, dead, map[string]*arcade.Visit{}
	c.told, c.brackets = map[*arcade.Visit]string{}, map[*arcade.Visit]*protocol.TournamentStatus{}
}

// crash loses the rounds in play, and all else that is not stored.
func (c *club) crash() {
	c.dead.Store(true)
	c.Tournaments.Close()
	c.Hub.Close("bye")
	site.Must(c.t, c.Store.Close())
}

// connect makes one more connection, and the account if there is none.
func (c *club) connect(name string) *arcade.Visit {
	c.t.Helper()
	caller, err := c.Identify(c.t.Context(), site.ByKey(name))
	site.Must(c.t, err)
	v, err := c.Admit(caller)
	site.Must(c.t, err)
	if v.CanRegister() {
		site.Must(c.t, v.Register(c.t.Context(), name, false))
	}
	return v
}

func (c *club) player(name string) *arcade.Visit {
	if c.here[name] == nil {
		c.here[name] = c.connect(name)
	}
	return c.here[name]
}

func (c *club) disconnect(name string) {
	c.here[name].Drop()
	delete(c.here, name)
}

// create has olga make a tournament, which the players enter in their order of seed.
func (c *club) create(plan bracket.Plan, players ...string) {
	c.t.Helper()
	site.Must(c.t, request.CreateTournament.Do(c.t.Context(), c.player("olga"), plan))
	for _, name := range players {
		site.Must(c.t, request.EnterTournament.Do(c.t.Context(), c.player(name), plan.Name))
	}
}

func (c *club) start(plan bracket.Plan, players ...string) {
	c.t.Helper()
	c.create(plan, players...)
	site.Must(c.t, request.OrderTournament.Do(c.t.Context(), c.player("olga"), &protocol.OrderTournament{Tournament: plan.Name, Order: "start"}))
}

func (c *club) order(by, order string, match uint32, players ...string) error {
	return request.OrderTournament.Do(c.t.Context(), c.player(by), &protocol.OrderTournament{Tournament: "cup", Order: order, Match: match, Players: players})
}

func (c *club) cup() *protocol.Tournament {
	c.t.Helper()
	shown, err := c.Tournaments.Show(c.t.Context(), "cup")
	site.Must(c.t, err)
	return shown
}

func (c *club) results() string {
	var all []string
	for _, m := range c.cup().Matches {
		all = append(all, m.Progress)
	}
	return strings.Join(all, "|")
}

func (c *club) pass(length time.Duration) {
	for end := time.Now().Add(length); time.Now().Before(end); {
		<-time.After(time.Second)
		synctest.Wait()
		for name, v := range c.here {
			c.poll(v)
			if c.strong[name] {
				v.Input(sim.Input{Buttons: sim.Fire})
			} else {
				v.Input(sim.Input{})
			}
		}
	}
}

func (c *club) poll(v *arcade.Visit) {
	events, frame, _ := v.Poll(nil)
	frame.Release()
	for _, event := range events {
		if b, ok := event.Payload.(*protocol.TournamentStatus); ok {
			c.brackets[v] = b
		}
		if event.Code == "tournament" || event.Code == "reminder" || event.Code == "event" || event.Kind == room.Left {
			c.told[v] += event.Text + "\n"
		}
	}
}

func (c *club) until(what string, done func() bool) {
	c.t.Helper()
	for giveUp := time.Now().Add(time.Hour); !done(); c.pass(time.Second) {
		if time.Now().After(giveUp) {
			c.t.Fatalf("gave up waiting for %s: %s", what, c.results())
		}
	}
}

func (c *club) finish() { c.until("the end", func() bool { return c.cup().State == "done" }) }

// where is a connection's room and phase, or "lobby".
func where(v *arcade.Visit) string {
	if info, ok := v.Room(); ok {
		return fmt.Sprint(info.Name, " ", info.Phase)
	}
	return "lobby"
}

func (c *club) reach(v *arcade.Visit, place string) {
	c.t.Helper()
	c.until(place, func() bool { return where(v) == place })
}

func (c *club) wantTold(name, line string) {
	c.t.Helper()
	if told := c.told[c.here[name]]; !strings.Contains(told, line) {
		c.t.Errorf("%s was not told %q, but:\n%s", name, line, told)
	}
}

var cup = bracket.Plan{Name: "cup"}
