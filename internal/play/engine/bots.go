package engine

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

var botNames = sim.BySeat[string]{"", "Anvil", "Bolt", "Cinder", "Dynamo", "Ember", "Flux", "Gasket", "Halo"}

// botsWanted is the owner's number, or enough for the round to have as many
// players as its game likes, and to even out sides that people chose.
func (r *Room) botsWanted(people [3]int) int {
	wanted := min(r.game.FillTo, r.Seats) - total(people)
	switch {
	case r.phase == room.Waiting:
		return 0
	case r.BotCount > 0:
		return r.BotCount
	case r.sidesChosen():
		wanted = max(wanted, people[sim.Blue]-people[sim.Red], people[sim.Red]-people[sim.Blue])
	}
	return max(0, wanted)
}

// adjustBots adds bots to the smaller side, or takes them from the larger, until
// there are as many as are wanted or no seat is left.
func (r *Room) adjustBots() {
	for r.Bots != spec.NoBots && !r.mode.Cooperative && !r.lineupFixed() {
		sides := r.count(func(p *player) bool { return !p.benched })
		people := r.count(func(p *player) bool { return !p.benched && isPerson(p) })
		surplus := total(sides) - total(people) - r.botsWanted(people)
		if surplus == 0 {
			return
		}
		chosen := r.sidesChosen()
		seat := r.bestSeat(func(seat sim.Seat, p *player) (int, bool) {
			team := r.mode.Team(seat)
			size := sides[team]
			if chosen && r.BotCount > 0 && people[team] == 0 {
				size -= sim.MaxSeats // people who all took one side want the bots against them
			}
			if surplus > 0 {
				return -size, p != nil && p.builtIn()
			}
			return size, p == nil && (int(seat) <= r.Seats || r.BotCount > 0 || chosen)
		})
		switch {
		case seat == sim.Nobody:
			return
		case surplus > 0:
			r.vacate(r.players[seat])
		default:
			r.seatBot(seat)
		}
	}
}

func (r *Room) seatBot(seat sim.Seat) {
	r.players[seat] = &player{persona: persona{identity: newIdentity(0, botNames[seat]), bot: true}, room: r, seat: seat}
}

func (r *Room) removeBots() {
	for p := range r.everyone {
		if p.builtIn() {
			r.vacate(p)
		}
	}
}
