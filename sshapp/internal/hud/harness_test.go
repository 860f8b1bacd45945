package hud

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A tick is what a room hands its members.
type tick struct {
	frame *room.Frame
	kills []room.Event
	now   time.Time
}

// record plays a full room of bots.
func record(game sim.Game, mode, mapIndex, ticks int) []tick {
	settings := sim.Settings{Mode: game.Modes[mode], Seed: 7}
	if len(game.Maps) > 0 {
		settings.Map = game.Maps[mapIndex]
	}
	match, seats := game.New(settings), sim.Seat(cmp.Or(settings.Mode.Seats, sim.MaxSeats))
	var players sim.BySeat[room.Player]
	for seat := sim.Seat(1); seat <= seats; seat++ {
		match.Join(seat)
		person := room.Person{ID: int64(seat), Name: fmt.Sprint("player", seat)}
		players[seat].Party = room.Party{Person: person, Seat: seat, Team: settings.Mode.Team(seat)}
	}
	recording := make([]tick, ticks)
	for i := range recording {
		var inputs sim.BySeat[sim.Input]
		for seat := sim.Seat(1); seat <= seats; seat++ {
			inputs[seat] = match.Bot(seat, sim.Normal)
		}
		elapsed := time.Duration(i) * time.Second / time.Duration(game.TickRate)
		t := tick{now: time.Unix(0, 0).Add(elapsed), frame: &room.Frame{Tick: uint32(i), Round: 1, Players: players, Room: room.Info{
			Name: "test", Game: &game, Mode: settings.Mode, Map: settings.Map.Name, Phase: room.Playing, TimeLeft: game.RoundTime - elapsed,
		}}}
		for _, kill := range match.Step(&inputs) {
			t.kills = append(t.kills, room.Event{Kind: room.Killed, From: players[kill.Killer].Party, To: players[kill.Victim].Party, Cause: kill.Cause})
		}
		match.Paint(&t.frame.Scene)
		recording[i] = t
	}
	return recording
}

// again returns a frame as a room would publish it, with nothing cached yet.
func again(f *room.Frame) *room.Frame {
	return &room.Frame{Scene: f.Scene, Room: f.Room, Tick: f.Tick, Round: f.Round, Players: f.Players}
}

type viewer struct {
	View
	display screen.Display
	at      sim.Seat
}

var look256 = screen.Look{Depth: screen.Colors256}

func newViewer(game *sim.Game, seat sim.Seat, width, height int, look screen.Look) *viewer {
	v := &viewer{at: seat}
	v.Options = Options{Log: new(chatlog.Log), Pilot: &keys.Pilot{Send: func(sim.Input) {}}, Layout: keys.Layouts[0]}
	v.Pilot.Start(game.Controls)
	v.display.Reset(width, height, look)
	return v
}

func (v *viewer) see(t tick) []byte {
	for _, kill := range t.kills {
		v.Killed(kill, t.now)
	}
	v.Draw(&v.display, t.frame, v.at, t.now)
	return v.display.Flush()
}
