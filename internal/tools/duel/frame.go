package duel

import (
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/gametext"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// ticksLeft is that of the phase. There is no countdown, and the results last one tick.
func (b *bout) ticksLeft() int {
	if b.round.Over() || b.room.RoundTime == 0 {
		return 0
	}
	return b.round.TicksLeft()
}

func (d *duel) tickTime() time.Duration { return time.Second / time.Duration(d.game.TickRate) }

func (b *bout) info() room.Info {
	info := room.Info{
		Name: b.room.Name, Game: b.game, Mode: b.room.ModeOf(b.game), Map: b.round.Setup().Map.Name,
		Options: b.room.Options, Players: len(b.programs),
		Phase: room.Playing, TimeLeft: time.Duration(b.ticksLeft()) * b.tickTime(),
	}
	if b.round.Over() {
		info.Phase = room.Results
	}
	return info
}

// party is zero for nobody's seat.
func (b *bout) party(seat sim.Seat) room.Party {
	if seat < 1 || int(seat) > len(b.sides) {
		return room.Party{}
	}
	person := room.Person{ID: b.lineup[seat].ID, Name: b.sides[seat-1].shown, Bot: true}
	if person.ID != 0 {
		person.Via = accounts.ViaWeb
	}
	return room.Party{Person: person, Seat: seat, Team: b.room.ModeOf(b.game).Team(seat)}
}

// frame is what a room would show a seat. It is good until the next step.
func (b *bout) frame(viewer sim.Seat) *room.Frame {
	frame := &room.Frame{Room: b.info(), Tick: b.tick, Round: 1, TicksLeft: b.ticksLeft(), TeamPoints: b.round.TeamPoints(), Result: b.result}
	if b.round.Private(viewer) {
		b.round.PaintFor(viewer, &frame.Scene, &b.scene)
	} else {
		frame.Scene = b.scene
		frame.Labels = append([]sim.Label(nil), b.scene.Labels...) // they are worded in place
	}
	for _, s := range b.sides {
		standing := b.round.Standing(s.seat)
		if b.lineup[s.seat].Bot {
			frame.Players[s.seat] = room.Player{Party: b.party(s.seat), Kills: standing.Kills, Deaths: standing.Deaths, Place: standing.Place}
		}
	}
	for _, p := range b.programs {
		frame.Players[p.seat].Ack, frame.Players[p.seat].AckTicks = p.queue.Ack()
	}
	name := func(seat sim.Seat) string { return b.party(seat).Name }
	gametext.Labels(&frame.Scene, name)
	frame.Turn = gametext.Turn(b.round.Turn(viewer), name)
	if b.round.Still() {
		frame.StillSince = b.tick
	}
	if b.result != nil {
		frame.Stakes, frame.Next = rating.Judge(b.result), room.Shutdown
	}
	return frame
}

func (b *bout) killed(kill sim.Kill) room.Event {
	event := room.Event{To: b.party(kill.Victim), Cause: kill.Cause}
	if kill.Killer != kill.Victim {
		event.From = b.party(kill.Killer)
	}
	return event
}
