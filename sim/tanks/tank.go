package tanks

import "github.com/hovershell/hovershell/sim"

// A tank is a seat's state, or a drone's. Its times are the ticks at which
// something ends.
type tank struct {
	body
	seat   sim.Seat // Nobody for a drone
	health int
	id     uint32      // new for each life
	slot   int         // the seat, or a drone's own number after the seats
	player int         // tells apart those who have had the seat
	model  *droneModel // nil unless it is a drone
	target *targetRule // nil unless that drone is a target
	input  sim.Input
	keyAim keyAim
	gun
	weapon *weapon
	record
	trail trail

	carrying                            bool
	diedAt, activeAt                    int
	shieldUntil, rapidUntil, flashUntil int
}

// A record is what a player has done in the round.
type record struct {
	points, captures, dronesDown int
	shots, shotsHit              int
	countedShot                  int // the tick of the last one that can hit more than once, and did hit
}

func (t *tank) seated() bool { return t.seat != sim.Nobody }
func (t *tank) alive() bool  { return t != nil && t.health > 0 }

func (m *match) shielded(t *tank) bool { return m.tick < t.shieldUntil }
func (m *match) rapid(t *tank) bool    { return m.tick < t.rapidUntil }
func (m *match) charging(t *tank) bool { return m.tick < t.chargedAt }
