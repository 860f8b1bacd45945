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
	rules   modeRules
	course  *course         // nil in a mode that has none
	sides   sim.BySeat[int] // the same for those who cannot hurt each other; drones are Nobody
	random  *rand.Rand
	tick    int
	lastID  uint32
	joins   int
	awarded int      // the points of all who have played
	terrain string   // the tiles as scenes share them; replaced when cover is hit
	ground  []uint8  // the tiles as pixels
	spawns  []vector // the first eight are the seats' opening places

	tanks    sim.BySeat[tank]
	drones   []tank
	fighters []*tank // the tanks and drones that were alive when the step began
	shells   []shell
	beams    []beam
	mines    []mine
	pickups  []pickup

	hits    []hit
	owed    []hit // that returning players had coming when they left
	chipped []cell
	kills   []sim.Kill
	events  []sim.Event
	bots    bots

	spared, builtIn sim.BySeat[bool]
}

func newMatch(settings sim.Settings) *match {
	if settings.Mode.Name == practiceMode {
		settings.Map.Text = practiceArena
	}
	l, err := parseMap(settings.Map.Text)
	if err != nil {
		panic(fmt.Errorf("tanks: map %q: %w", settings.Map.Name, err))
	}
	l.placeMissingSites()
	const room = 64 // for more of anything than a round is likely to have at once
	m := &match{
		grid: l.grid, mode: settings.Mode, random: settings.Rand(0), terrain: string(l.tiles),
		fighters: make([]*tank, 0, sim.MaxSeats),
		shells:   make([]shell, 0, room),
		beams:    make([]beam, 0, sim.MaxSeats),
		mines:    make([]mine, 0, room/4),
		hits:     make([]hit, 0, room/4),
		chipped:  make([]cell, 0, room/4),
		kills:    make([]sim.Kill, 0, sim.MaxSeats),
		events:   make([]sim.Event, 0, room/2),
	}
	m.placePickups(l.pickups, settings.Rand(2).IntN(len(arsenal)))
	m.rules = newModeRules(m, l, settings)
	m.bots = bots{random: settings.Rand(1), toTank: make([]field, len(m.tanks)+len(m.drones)), toPickup: make([]field, len(m.pickups))}
	m.paintGround()
	return m
}

func (m *match) Join(seat sim.Seat) {
	t := &m.tanks[seat]
	m.joins++
	*t = tank{seat: seat, slot: int(seat), player: m.joins, weapon: &cannon, diedAt: -second}
	m.bots.memories[seat] = botMemory{}
	if m.tick == 0 {
		m.spawn(t, m.spawns[seat-1])
	} else {
		m.rules.admit(t)
	}
	m.listFighters()
}

// Leave takes the seat's shots too, so that its next player is not credited
// with them.
func (m *match) Leave(seat sim.Seat) {
	t := &m.tanks[seat]
	m.rules.release(t)
	*t = tank{}
	m.shells = slices.DeleteFunc(m.shells, func(s shell) bool { return s.owner == seat })
	m.beams = slices.DeleteFunc(m.beams, func(b beam) bool { return b.owner == seat })
	m.mines = slices.DeleteFunc(m.mines, func(mine mine) bool { return mine.owner == seat })
	m.owed = slices.DeleteFunc(m.owed, func(h hit) bool { return h.owner == seat || h.victim == t })
	m.listFighters()
}

func (m *match) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	m.tick++
	m.hits, m.owed, m.chipped, m.kills = append(m.hits[:0], m.owed...), m.owed[:0], m.chipped[:0], m.kills[:0]
	m.ageEvents()
	m.readInputs(inputs)
	m.shove()
	m.move()
	m.fire()
	m.flyShells()
	m.shineBeams()
	m.tripMines()
	m.damageCover()
	m.damageTanks()
	m.collectPickups()
	m.rules.advance()
	m.listFighters()
	return m.kills
}

func (m *match) Over() bool { return m.rules.over() }

func (m *match) newID() uint32 {
	m.lastID++
	return m.lastID
}

// living iterates over the players' tanks that are in play.
func (m *match) living(yield func(*tank) bool) {
	for i := range m.tanks {
		if t := &m.tanks[i]; t.alive() && !yield(t) {
			return
		}
	}
}

func (m *match) listFighters() {
	m.fighters = m.fighters[:0]
	for t := range m.living {
		m.fighters = append(m.fighters, t)
	}
	for i := range m.drones {
		if d := &m.drones[i]; d.alive() {
			m.fighters = append(m.fighters, d)
		}
	}
}

func (m *match) award(t *tank, points int) {
	t.points += points
	m.awarded += points
}

func (m *match) hostile(a, b sim.Seat) bool { return m.sides[a] != m.sides[b] }
