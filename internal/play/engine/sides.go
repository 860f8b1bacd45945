package engine

import (
	"cmp"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

func opposite(side sim.Team) sim.Team { return sim.Blue + sim.Red - side }

func (p *player) team() sim.Team { return p.room.mode.Team(p.seat) }

// ownSides reports whether players may pick any side, however uneven that leaves them.
func (r *Room) ownSides() bool { return !r.Listed && r.Tournament == "" }

// lastSeat is past the room's number of seats where that only limits people: all
// of them may want one side, and bots may sit beside them.
func (r *Room) lastSeat() int {
	if r.ownSides() {
		return cmp.Or(r.mode.Seats, r.game.Seats)
	}
	return r.Seats
}

// sidesChosen reports whether the sides are as the players want them, and so for bots to even out.
func (r *Room) sidesChosen() bool {
	return r.mode.Teams && total(r.count(func(p *player) bool { return p.invited || p.chosen != sim.NoTeam && r.ownSides() })) > 0
}

// welcomes reports whether a newcomer may have the side that they were invited to.
// In a public room it has to be no larger, unless there are only bots against it.
func (r *Room) welcomes(side sim.Team) bool {
	if side == sim.NoTeam || !r.mode.Teams || r.Tournament != "" {
		return false
	}
	people := r.count(isPerson)
	return r.ownSides() || people[side] <= people[opposite(side)] || people[opposite(side)] == 0 && r.Bots != spec.NoBots
}

// chooseSide notes a player's wish, and grants it now if no round is in the way.
func (r *Room) chooseSide(p *player, words []string) error {
	switch {
	case !r.mode.Teams && !r.wanted().ModeOf(r.engine.Game(r.wanted().Game)).Teams:
		return refusal.New("bad_command", "The mode %s has no sides.", r.Mode)
	case r.Tournament != "":
		return refusal.New("bad_command", "In a tournament the sides are drawn.")
	case p == nil:
		return refusal.New("bad_command", "A spectator has no side. Take a seat first.")
	case len(words) != 1:
		return refusal.New("bad_command", "Say /side blue, /side red or /side any.")
	}
	side, err := spec.ParseSide(words[0])
	if err != nil {
		return refusal.New("bad_command", "Not changed: %v.", err)
	}
	p.chosen, p.invited, r.panelStale = side, false, true
	name := spec.SideNames[side]
	switch {
	case side == sim.NoTeam:
		p.member.notice("You play on whichever side needs you.")
	case side == p.team():
		p.member.notice("You stay on the " + name + " side.")
	case r.mode.Teams && r.seatOnChosenSide(p) == sim.Nobody:
		return refusal.New("side_full", "The %s side has no place for you now. You go over when one comes free, or someone there asks for yours.", name)
	case r.phase == room.Playing || r.phase == room.Results || !r.mode.Teams:
		p.member.notice("You play for " + name + " from the next round.")
	default:
		r.arrangeSides()
		p.member.notice("You play for " + name + ".")
	}
	return nil
}

// seatOnChosenSide prefers to swap with someone who wants the player's side.
func (r *Room) seatOnChosenSide(p *player) sim.Seat {
	people := r.count(isPerson)
	hasPlace := r.ownSides() || people[p.chosen] < people[p.team()]
	return r.bestSeat(func(seat sim.Seat, other *player) (int, bool) {
		onSide := r.mode.Team(seat) == p.chosen
		if other != nil && !other.builtIn() {
			return 0, onSide && other.chosen == p.team()
		}
		return 1, onSide && hasPlace
	})
}

// arrangeSides grants the wishes that it can between rounds, and evens out the rest.
func (r *Room) arrangeSides() {
	if !r.mode.Teams {
		return
	}
	for _, p := range r.players { // a copy, since players move
		if p != nil && p.chosen != sim.NoTeam && p.chosen != p.team() {
			r.move(p, r.seatOnChosenSide(p))
		}
	}
	for p := r.oneTooMany(); p != nil; p = r.oneTooMany() {
		seat := r.bestSeat(func(seat sim.Seat, other *player) (int, bool) {
			return 0, r.mode.Team(seat) != p.team() && (other == nil || other.builtIn())
		})
		if seat == sim.Nobody {
			break
		}
		p.invited = false
		r.move(p, seat)
	}
	if all := r.count(func(*player) bool { return true }); r.sidesChosen() || max(all[sim.Blue]-all[sim.Red], all[sim.Red]-all[sim.Blue]) > 1 {
		r.removeBots() // they are seated again, where they are needed
	}
}

// oneTooMany returns who should go over when one side is two or more people ahead:
// the last to come, of those who did not ask to be there.
func (r *Room) oneTooMany() (last *player) {
	people := r.count(isPerson)
	if r.sidesChosen() && (r.ownSides() || r.Bots != spec.NoBots && min(people[sim.Blue], people[sim.Red]) == 0) {
		return nil
	}
	asked := func(p *player) bool { return p.invited || p.chosen == p.team() }
	for p := range r.everyone {
		if p.builtIn() || people[p.team()] <= people[opposite(p.team())]+1 {
			continue
		}
		if last == nil || asked(last) && !asked(p) || asked(last) == asked(p) && p.arrived > last.arrived {
			last = p
		}
	}
	return last
}

// move puts a player in another seat, whose occupant gets theirs. Nobody's seat does nothing.
func (r *Room) move(p *player, to sim.Seat) {
	if to == sim.Nobody {
		return
	}
	moved := []*player{p}
	other := r.players[to]
	r.players[p.seat] = nil
	if other != nil && !other.builtIn() {
		other.seat, moved = p.seat, append(moved, other)
	}
	p.seat, r.panelStale = to, true
	for _, p := range moved {
		r.players[p.seat] = p
		if p.member != nil {
			r.announce(p.member, "")
		}
	}
}
