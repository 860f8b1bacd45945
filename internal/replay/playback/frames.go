package playback

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/internal/play/gametext"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

// maxKills bounds those that come with one frame.
const maxKills = 16

// build reads a frame. The results lie over the last one.
func (p *Player) build(at int) (*room.Frame, error) {
	var seen delta.Frame
	if err := p.cursor.Read(min(at, p.Frames-1), &seen); err != nil {
		return nil, err
	}
	frame := &room.Frame{Scene: seen.Scene, Room: p.info, TicksLeft: seen.TicksLeft, TeamPoints: seen.TeamPoints}
	if p.Repainted {
		p.info.Game.Repaint(&frame.Scene, p.info.Mode)
	}
	if len(frame.Board.Palette) == 0 {
		frame.Board.Palette = blank
	}
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		s := seen.Seats[seat]
		if s.Player == 0 {
			continue
		}
		who := p.Player(s.Player)
		if who == nil {
			return nil, fmt.Errorf("%w: a seat has a player that it does not list", recording.ErrDamaged)
		}
		frame.Players[seat] = room.Player{Party: p.partyOf(who, seat), Kills: s.Kills, Deaths: s.Deaths, Place: s.Place, Away: s.Away}
		shown := &frame.Players[seat]
		if at == p.Frames {
			shown.Place, shown.Won = who.Place, who.Won
		}
	}
	gametext.Labels(&frame.Scene, func(seat sim.Seat) string { return frame.Players[seat].Name })
	if at == p.Frames {
		frame.Room.Phase, frame.TicksLeft, frame.Result = room.Results, 0, p.result
		frame.Stakes = slices.Repeat([]rating.Stake{{Unrated: rating.Replayed}}, len(p.result.Standings))
	}
	frame.Room.TimeLeft = p.TimeOf(frame.TicksLeft)
	return frame, nil
}

var blank = []sim.Color{{Glyph: ' '}}

// partyOf gives a player their number as an ID, since a recording has no accounts.
func (p *Player) partyOf(who *recording.Player, seat sim.Seat) room.Party {
	person := room.Person{ID: int64(who.Number), Name: who.Name, Bot: who.Bot}
	if who.BuiltIn {
		person.ID = 0
	} else if who.Guest {
		person.ID = -person.ID
	}
	return room.Party{Person: person, Seat: seat, Team: p.info.Mode.Team(seat)}
}

func (p *Player) summarize() *round.Result {
	result := &round.Result{Map: p.Map, Finished: p.Finished, Draw: p.Draw, Cooperative: p.Mode.Cooperative, TeamPoints: p.TeamPoints}
	for i := range p.Players {
		who := &p.Players[i]
		if who.Place == 0 {
			continue
		}
		standing := round.Standing{
			Player: round.Player{ID: p.partyOf(who, who.Seat).ID, Bot: who.Bot}, Name: who.Name, Seat: who.Seat, Team: who.Team,
			Points: who.Points, Kills: who.Kills, Deaths: who.Deaths, Place: who.Place, Won: who.Won, Left: who.Left,
		}
		for _, figure := range who.Figures {
			if about := p.Player(figure.Player); about != nil {
				figure.Value = about.Name
			}
			standing.Figures = append(standing.Figures, sim.Figure{Name: figure.Name, Value: figure.Value})
		}
		result.Standings = append(result.Standings, standing)
	}
	return result
}

// KillsSoFar returns the latest up to the last frame, for a feed that starts after a jump.
func (p *Player) KillsSoFar() []room.Event { return p.killsIn(p.shown, 0, p.shownAt+1) }

// killsIn returns the last few from one frame until another.
func (p *Player) killsIn(frame *room.Frame, from, until int) (events []room.Event) {
	index := func(at int) int {
		i, _ := slices.BinarySearchFunc(p.Kills, at, func(k recording.Kill, at int) int { return cmp.Compare(k.Frame, at) })
		return i
	}
	party := func(number int) room.Party {
		who := p.Player(number)
		if who == nil {
			return room.Party{}
		}
		party := p.partyOf(who, who.Seat)
		if i := slices.IndexFunc(frame.Players[:], func(s room.Player) bool { return s.Person == party.Person }); i > 0 {
			return frame.Players[i].Party
		}
		return party
	}
	end := index(until)
	for _, k := range p.Kills[min(max(index(from), end-maxKills), end):end] {
		events = append(events, room.Event{Kind: room.Killed, From: party(k.Killer), To: party(k.Victim), Cause: sim.Cause{With: k.With, By: k.By, Bounced: k.Bounced}})
	}
	return events
}
