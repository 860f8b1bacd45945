package tanks

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

type match struct {
	grid
	mode    sim.Mode
	random  *rand.Rand
	tick    int
	lastID  uint32
	joins   int
	terrain string   // the tiles as scenes share them; replaced when cover is hit
	ground  []uint8  // the tiles as pixels
	spawns  []vector // the first eight are the seats' opening places
	tanks   sim.BySeat[tank]
	shells  []shell
	pickups []pickup
	hits    []hit
	owed    []hit // that returning players had coming when they left
	chipped []cell
	kills   []sim.Kill
	bots    bots
}

// A tank is a seat's state. Its times are the ticks at which something ends.
type tank struct {
	body
	gun
	seat   sim.Seat
	id     uint32 // new for each life
	player int    // tells apart those who have had the seat
	input  sim.Input
	keyAim keyAim
	health int
	points int

	diedAt, activeAt                    int
	shieldUntil, rapidUntil, flashUntil int
}

func (t *tank) seated() bool { return t.seat != sim.Nobody }
func (t *tank) alive() bool  { return t.health > 0 }

func newMatch(settings sim.Settings) *match {
	l, err := parseMap(settings.Map.Text)
	if err != nil {
		panic(fmt.Errorf("tanks: map %q: %w", settings.Map.Name, err))
	}
	const mostShells = sim.MaxSeats * (shellLife/rapidReloadTime + 1)
	m := &match{
		grid:    l.grid,
		mode:    settings.Mode,
		random:  settings.Rand(0),
		terrain: string(l.tiles),
		shells:  make([]shell, 0, mostShells),
		hits:    make([]hit, 0, mostShells),
		chipped: make([]cell, 0, mostShells),
		kills:   make([]sim.Kill, 0, sim.MaxSeats),
		bots:    bots{random: settings.Rand(1), toPickup: make([]field, len(l.pickups))},
	}
	m.dealSpawns(l.spawns)
	for _, site := range l.pickups {
		m.pickups = append(m.pickups, pickup{id: m.newID(), kind: site.kind, at: site.centre(), dueAt: firstPickupTime})
	}
	m.paintGround()
	return m
}

func (m *match) Join(seat sim.Seat) {
	t := &m.tanks[seat]
	m.joins++
	*t = tank{seat: seat, player: m.joins}
	m.bots.minds[seat] = mind{}
	if m.tick == 0 {
		m.spawn(t, m.spawns[seat-1])
	} else {
		m.spawn(t, m.safeSpawn(t))
	}
}

// Leave takes the seat's shells too, so that its next player is not credited
// with them.
func (m *match) Leave(seat sim.Seat) {
	m.tanks[seat] = tank{}
	m.shells = slices.DeleteFunc(m.shells, func(s shell) bool { return s.owner == seat })
	m.owed = slices.DeleteFunc(m.owed, func(h hit) bool { return h.shooter == seat || h.victim == seat })
}

func (m *match) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	m.tick++
	m.readInputs(inputs)
	m.shove()
	m.move()
	m.fire()
	m.flyShells()
	m.damageCover()
	m.damageTanks()
	m.collectPickups()
	m.respawn()
	return m.kills
}

// Over is never true: only the clock ends a round.
func (m *match) Over() bool { return false }

func (m *match) newID() uint32 {
	m.lastID++
	return m.lastID
}

// living iterates over the tanks in play.
func (m *match) living(yield func(*tank) bool) {
	for i := range m.tanks {
		if t := &m.tanks[i]; t.alive() && !yield(t) {
			return
		}
	}
}

func (m *match) hostile(a, b sim.Seat) bool {
	return a != b && (!m.mode.Teams || m.mode.Team(a) != m.mode.Team(b))
}

func (m *match) shielded(t *tank) bool { return m.tick < t.shieldUntil }
func (m *match) rapid(t *tank) bool    { return m.tick < t.rapidUntil }
