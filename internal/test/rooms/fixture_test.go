package rooms_test

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/checkpoint"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

const tick = 100 * time.Millisecond

// Buttons of the test game. Fire kills the seat that Aim.X names.
const (
	explode sim.Buttons = 1 << 8
	finish  sim.Buttons = 1 << 9
)

// duel shows each seat's last move as its position.
type duel struct {
	scores sim.BySeat[sim.Score]
	over   bool
}

func (d *duel) Join(seat sim.Seat)                { d.scores[seat] = sim.Score{Alive: true} }
func (d *duel) Leave(seat sim.Seat)               { d.scores[seat] = sim.Score{} }
func (d *duel) Over() bool                        { return d.over }
func (d *duel) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }
func (d *duel) Paint(scene *sim.Scene)            { scene.Scores = d.scores }

func (d *duel) Step(inputs *sim.BySeat[sim.Input]) (kills []sim.Kill) {
	for seat, input := range inputs {
		if input.Buttons&explode != 0 {
			panic("exploded")
		}
		d.over = d.over || input.Buttons&finish != 0
		d.scores[seat].X, d.scores[seat].Y = int(input.Move.X), int(input.Move.Y)
		if victim := sim.Seat(input.Aim.X); input.Buttons&sim.Fire != 0 && d.scores[victim].Alive {
			d.scores[seat].Points++
			kills = append(kills, sim.Kill{Killer: sim.Seat(seat), Victim: victim})
		}
	}
	return kills
}

func testGames() []sim.Game {
	first := sim.Game{
		Name: "duel", TickRate: 10, Seats: 8, FillTo: 4, RoundTime: time.Minute,
		Modes: []sim.Mode{{Name: "ffa"}, {Name: "teams", Teams: true}, {Name: "last", Closed: true}},
		Maps:  []sim.Map{{Name: "north"}, {Name: "south"}},
		New:   func(sim.Settings) sim.Match { return new(duel) },
	}
	second := first
	second.Name, second.Countdown, second.Maps, second.FillTo = "race", 3*time.Second, nil, 2
	third := first
	third.Name, third.New = "brawl", func(sim.Settings) sim.Match { return new(brawl) }
	return []sim.Game{first, second, third}
}

// brawl is a duel whose bots all shoot at seat 4.
type brawl struct{ duel }

func (*brawl) Bot(sim.Seat, sim.Level) sim.Input {
	return sim.Input{Buttons: sim.Fire, Aim: sim.Direction{X: 4}}
}

type world struct {
	t      *testing.T
	hub    *hub.Hub
	games  []sim.Game
	hubs   []*hub.Hub
	lastID int64
	// restart is set in a world on disk.
	restart func()
	// In a cluster, connections go to the edges in turn.
	edges       []*hub.Hub
	connections int

	mu      sync.Mutex
	kills   []room.Kill
	results []room.Result
}

// inWorld runs a test on a fake clock, against one process and against two clusters,
// which -short leaves out.
func inWorld(t *testing.T, test func(*world)) { inWorldWith(t, testGames(), test) }

func inWorldWith(t *testing.T, games []sim.Game, test func(*world)) {
	t.Run("one process", func(t *testing.T) { inProcessWith(t, games, test) })
	if testing.Short() {
		return
	}
	for name, east := range map[string]cluster.Peer{"rooms apart": {Edge: true}, "rooms beside some players": {Edge: true, Rooms: true}} {
		t.Run(name, func(t *testing.T) {
			inClusterWith(t, games, func(c *fleet) {
				if !east.Rooms {
					c.start("rooms", cluster.Peer{Rooms: true})
				}
				c.edges = []*hub.Hub{c.start("east", east).Hub, c.start("west", cluster.Peer{Edge: true}).Hub}
				test(c.world)
			})
		})
	}
}

// seeded is inWorld for the first seeds of many.
func seeded(t *testing.T, seed uint64, test func(*world)) {
	if seed < 2 {
		inWorld(t, test)
	} else {
		inProcess(t, test)
	}
}

func inProcess(t *testing.T, test func(*world)) { inProcessWith(t, testGames(), test) }

func inProcessWith(t *testing.T, games []sim.Game, test func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, games: games}
		w.hub = hub.New(engine.New(w.config()))
		w.hubs = []*hub.Hub{w.hub}
		defer func() { w.hub.Close("bye") }()
		test(w)
	})
}

// onDiskWith is inProcessWith for rooms that are saved in a database.
func onDiskWith(t *testing.T, games []sim.Game, test func(*world)) {
	inProcessWith(t, games, func(w *world) {
		log := slog.New(slog.NewTextHandler(w.t.Output(), nil))
		db, err := store.Open(w.t.TempDir(), log)
		want(w, "opening the store", err, nil)
		defer db.Close()
		w.restart = func() {
			w.hub.Close("restart")
			want(w, "storing", db.Flush(w.t.Context()), nil)
			config := checkpoint.Config{Engine: w.config(), Store: db, Stored: db.Flush}
			config.Engine.Log = log
			saved := checkpoint.New(config)
			w.hub = hub.New(saved)
			want(w, "restoring", saved.Restore(w.t.Context()), nil)
		}
		w.restart()
		defer func() { w.hub.Close("bye") }()
		test(w)
	})
}

// idle is advance for hours and days, which a cluster's heartbeats would make slow.
func (w *world) idle(d time.Duration) {
	if w.edges != nil {
		d = time.Minute
	}
	w.advance(d)
}

func (w *world) config() engine.Config {
	return engine.Config{
		Games: w.games, MaxRooms: 5,
		OnKill:   func(k room.Kill) { w.mu.Lock(); w.kills = append(w.kills, k); w.mu.Unlock() },
		OnResult: func(r room.Result) { w.mu.Lock(); w.results = append(w.results, r); w.mu.Unlock() },
	}
}

func (w *world) advance(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func (w *world) stored() ([]room.Kill, []room.Result) {
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.kills), slices.Clone(w.results)
}

// A standing is the part of a [round.Standing] that the tests look at.
type standing struct {
	room.Party
	Points, Kills, Deaths, Place int
	Won, Left                    bool
}

func (w *world) standing(name string) standing {
	w.t.Helper()
	_, results := w.stored()
	if len(results) != 1 {
		w.t.Fatalf("%d results, want 1", len(results))
	}
	for _, s := range results[0].Round.Standings {
		if s.Name == name {
			party := room.Party{Person: room.Person{ID: s.ID, Name: s.Name, Bot: s.Bot}, Seat: s.Seat, Team: s.Team}
			return standing{party, s.Points, s.Kills, s.Deaths, s.Place, s.Won, s.Left}
		}
	}
	return standing{}
}

type client struct {
	*hub.Member
	w      *world
	events []room.Event
}

func (w *world) connect(person room.Person) *client {
	synctest.Wait()
	at := w.hub
	w.connections++
	if w.edges != nil {
		at = w.edges[w.connections%len(w.edges)]
	}
	return &client{Member: at.Enter(person), w: w}
}

func (w *world) enter(name string) *client {
	w.lastID++
	return w.connect(room.Person{ID: w.lastID, Name: name})
}

func (w *world) join(name string, request room.Request) *client {
	w.t.Helper()
	return w.enter(name).join(request)
}

// Join first lets the news of earlier steps reach every node.
func (c *client) Join(request room.Request) error {
	synctest.Wait()
	return c.Member.Join(request)
}

func (w *world) rooms() []room.Info {
	synctest.Wait()
	return w.hub.Rooms()
}

func (c *client) join(request room.Request) *client {
	c.w.t.Helper()
	if err := c.Join(request); err != nil {
		c.w.t.Fatal(err)
	}
	c.w.advance(tick)
	return c
}

func (c *client) view() (frame *room.Frame, seat sim.Seat) {
	synctest.Wait()
	c.events, frame, seat = c.Poll(c.events)
	return frame, seat
}

func (c *client) frame() *room.Frame { frame, _ := c.view(); return frame }
func (c *client) seat() sim.Seat     { _, seat := c.view(); return seat }
func (c *client) me() room.Player    { frame, seat := c.view(); return frame.Players[seat] }
func (c *client) score() sim.Score   { frame, seat := c.view(); return frame.Scores[seat] }
func (c *client) where() string      { return c.info().Name }

func (c *client) heard(kind room.EventKind, text string) bool {
	c.view()
	return slices.ContainsFunc(c.events, func(e room.Event) bool {
		return e.Kind == kind && strings.Contains(e.Code+" "+e.Text, text)
	})
}

func (c *client) tap(input sim.Input) {
	c.Input(input)
	c.Input(sim.Input{})
	c.w.advance(tick)
}

func (c *client) kill(victim *client) {
	c.tap(sim.Input{Buttons: sim.Fire, Aim: sim.Direction{X: int16(victim.seat())}})
}

func count(frame *room.Frame, matches func(room.Player) bool) (n int) {
	for _, p := range frame.Players {
		if p.Name != "" && matches(p) {
			n++
		}
	}
	return n
}

func bots(frame *room.Frame) int { return count(frame, func(p room.Player) bool { return p.Bot }) }

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*refusal.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func want[T comparable](w *world, what string, got, wanted T) {
	w.t.Helper()
	if got != wanted {
		w.t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}
