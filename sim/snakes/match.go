package snakes

import (
	"math/rand/v2"

	"github.com/hovershell/hovershell/sim"
)

type match struct {
	rules
	settings          sim.Settings
	source            *rand.PCG // of random
	random, botRandom *rand.Rand
	tick              int
	entrants          int // players at the first step
	target            int // apples that win a race
	firstStart        int
	snakes            sim.BySeat[snake]
	segments          [side][side]int8 // how many lie on each cell, by x and y
	apples            []point
	grown             int // apples so far
	kills             []sim.Kill
}

// rules are what a mode changes.
type rules struct {
	stages []func(*match)
	over   func(*match) bool
	lethal bool
}

var (
	raceRules = rules{
		stages: []func(*match){(*match).stopAtWalls, (*match).move, (*match).eat, (*match).growApples},
		over:   (*match).someoneIsFull,
	}
	battleRules = rules{
		stages: []func(*match){(*match).move, (*match).findCrashes, (*match).removeCrashed, (*match).eat, (*match).growApples},
		over:   (*match).lastOneLeft,
		lethal: true,
	}
)

type snake struct {
	seat      sim.Seat
	body      []point // head first; empty once dead
	heading   point
	stopped   bool
	eaten     int
	crashedAt int // tick
	crashSite point
}

func (s *snake) alive() bool { return len(s.body) > 0 }
func (s *snake) head() point { return s.body[0] }

// forward is the last step taken, which at a wall may differ from the heading.
func (s *snake) forward() point { return s.body[0].minus(s.body[1]) }

func newMatch(settings sim.Settings) *match {
	m := &match{rules: raceRules, settings: settings, target: settings.Int(applesToWin), source: rand.NewPCG(settings.Seed, 0), botRandom: settings.Rand(1)}
	m.random = rand.New(m.source)
	if settings.Mode.Name == battle.Name || settings.Mode.Name == daily.Name {
		m.rules = battleRules
	}
	m.firstStart = m.random.IntN(sim.MaxSeats)
	return m
}

func (m *match) Join(seat sim.Seat) {
	s := &m.snakes[seat]
	head, heading := m.start(seat)
	*s = snake{seat: seat, heading: heading, body: make([]point, startLength, startLength+m.target)}
	for i := range s.body {
		s.body[i] = head
		m.count(head, +1)
		head = head.minus(heading)
	}
	m.clearCoveredApples()
	m.growApples()
}

// start puts seats 1 and 2 opposite each other, then 3 and 4, and so on, so
// that an even number of players has a symmetric board. The seed turns it.
func (m *match) start(seat sim.Seat) (head, heading point) {
	place := (int(seat) - 1) ^ m.firstStart
	head, heading = lanes[place/4], point{1, 0}
	for range [...]int{0, 2, 1, 3}[place%4] {
		head, heading = point{side - 1 - head.y, head.x}, heading.right()
	}
	return head, heading
}

func (m *match) Leave(seat sim.Seat) {
	m.lift(&m.snakes[seat])
	m.snakes[seat] = snake{}
}

// Save implements [sim.Restorer]. The snake comes back where it was, with its apples.
func (m *match) Save(seat sim.Seat) func(sim.Seat) {
	saved := m.snakes[seat]
	return func(seat sim.Seat) {
		saved.seat = seat
		m.snakes[seat] = saved
		for _, p := range saved.body {
			m.count(p, +1)
		}
		m.clearCoveredApples()
		m.growApples()
	}
}

func (m *match) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	if m.tick == 0 {
		m.entrants = m.survivors()
	}
	m.tick++
	m.kills = m.kills[:0]
	m.steer(inputs)
	for _, stage := range m.stages {
		stage(m)
	}
	return m.kills
}

func (m *match) Over() bool { return m.over(m) }

func (m *match) someoneIsFull() bool {
	for s := range m.living {
		if s.eaten >= m.target {
			return true
		}
	}
	return false
}

// lastOneLeft lets someone who started alone play until they crash.
func (m *match) lastOneLeft() bool { return m.survivors() < min(m.entrants, 2) }

func (m *match) survivors() (n int) {
	for range m.living {
		n++
	}
	return n
}

func (m *match) living(yield func(*snake) bool) {
	for i := range m.snakes {
		if s := &m.snakes[i]; s.alive() && !yield(s) {
			return
		}
	}
}
