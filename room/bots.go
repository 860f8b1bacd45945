package room

import "github.com/hovershell/hovershell/sim"

var botNames = sim.BySeat[string]{"", "Anvil", "Bolt", "Cinder", "Dynamo", "Ember", "Flux", "Gasket", "Halo"}

// adjustBots adds bots to the smaller side, or takes them from the larger,
// until the round has the number of players that its game likes.
func (r *room) adjustBots() {
	for r.Bots != NoBots && !r.mode.Cooperative && !r.lineupFixed() {
		sides := r.count(func(p *player) bool { return !p.benched })
		surplus := total(sides) - min(r.game.FillTo, r.Seats)
		if surplus == 0 {
			return
		}
		seat := r.bestSeat(func(seat sim.Seat, p *player) (int, bool) {
			if surplus > 0 {
				return -sides[r.mode.Team(seat)], p != nil && p.builtIn()
			}
			return sides[r.mode.Team(seat)], p == nil
		})
		switch {
		case seat == sim.Nobody:
			return
		case surplus > 0:
			r.vacate(r.players[seat])
		default:
			r.players[seat] = &player{persona: persona{identity: newIdentity(0, botNames[seat]), bot: true}, room: r, seat: seat}
		}
	}
}
