package tanks

import "github.com/hovershell/hovershell/sim"

// A weapon is what Fire does. tuning.go has them all.
type weapon struct {
	variant string // of its pickup
	cause   sim.Cause
	ammo    int // shots in a pickup
	reload  int
	damage  int
	// A weapon with a warning fires a beam after that time. Any other fires
	// shells, in a fan if there are several.
	warning                       int
	shells, spread, life, bounces int
	laysMines                     bool
}

// reach is from how far a bot fires it.
func (w *weapon) reach() int {
	if w.warning > 0 {
		return botRange
	}
	return min(botRange, w.life*shellSpeed+hitRadius)
}

type gun struct {
	loadedAt, chargedAt int
	ammo                int  // left of a weapon that was picked up
	held                bool // the button was down last tick
	queued              bool // it went down during the reload
}

// A shot is where a shell, a beam or a mine came from.
type shot struct {
	owner   sim.Seat
	weapon  *weapon
	firedAt int
}

func (m *match) fire() {
	for _, t := range m.fighters {
		down := t.input.Buttons&sim.Fire != 0
		if down && !t.held {
			t.queued, t.activeAt = true, m.tick
		}
		t.held = down
		if m.tick < t.loadedAt || !down && !t.queued || t.swinging() {
			continue
		}
		w := t.weapon
		if t.firesBlind() && w.ammo > 0 && !w.laysMines {
			w = &cannon
		}
		t.queued, t.loadedAt = false, m.tick+m.reloadTimeOf(t, w)
		t.shots++
		m.fireWeapon(t, w, t.aim+m.lagTurn(t))
	}
}

// firesBlind reports whether autofire has nothing to aim at, and would waste a weapon.
func (t *tank) firesBlind() bool { return !t.queued && !t.keyAim.exact && t.keyAim.tracking == nil }

func (m *match) fireWeapon(t *tank, w *weapon, angle int) {
	fired := shot{t.seat, w, m.tick}
	if w.warning > 0 {
		m.charge(t, fired, angle)
	}
	for i := range w.shells {
		m.launch(t, fired, angle+(2*i+1-w.shells)*w.spread/2)
	}
	if w.ammo == 0 || w.laysMines && !m.layMine(t) {
		return
	}
	t.ammo--
	if t.ammo == 0 {
		t.weapon = &cannon
	}
}

func (m *match) reloadTimeOf(t *tank, w *weapon) int {
	reload := w.reload
	if m.rapid(t) {
		reload = reload * rapidReloadTime / reloadTime
	}
	if t.keyAim.tracking != nil {
		reload += reload * assistPrice / 100
	}
	if t.seated() && m.parked(t) {
		reload *= 2
	}
	return w.warning + reload
}
