package convert

import (
	"math"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// Request returns where a Join wants to go.
func Request(join *protocol.Join, games []sim.Game) (room.Request, error) {
	side, err := spec.ParseSide(join.Side)
	if err != nil {
		return room.Request{}, refusal.New("bad_option", "Not joined: %v.", err)
	}
	asked, err := options.Ask(spec.Options{
		Game: join.Game, Mode: join.Mode, Map: join.Map, Bots: sim.Level(join.Bots), BotCount: int(join.BotCount),
		Seats: int(join.Seats), RoundTime: time.Duration(join.Seconds) * time.Second,
	}, Settings(join.Options), games)
	return room.Request{Room: join.Room, Watch: join.Watch, Queue: join.Queue, IfNew: join.IfNew, Side: side, Ghost: join.Ghost, Options: asked}, err
}

// Plan returns the tournament that a message asks for.
func Plan(m *protocol.CreateTournament, games []sim.Game) (bracket.Plan, error) {
	asked, err := options.Ask(spec.Options{
		Game: m.Game, Mode: m.Mode, Map: m.Map, Seats: int(m.Seats), RoundTime: time.Duration(m.Seconds) * time.Second,
	}, Settings(m.Options), games)
	if err != nil {
		return bracket.Plan{}, err
	}
	when, err := schedule.Parse(m.At, m.Every, m.Zone, time.Now())
	return bracket.Plan{Name: m.Name, Format: bracket.Format(m.Format), BestOf: int(m.BestOf), Unlisted: m.Unlisted, Options: asked, Schedule: when}, err
}

// Input returns what a player wants to do.
func Input(input *protocol.Input) sim.Input {
	return sim.Input{
		Seq:     input.Seq,
		Move:    direction(input.MoveX, input.MoveY),
		Aim:     direction(input.AimX, input.AimY),
		Buttons: sim.Buttons(input.Buttons),
	}
}

// direction shortens a vector that is too long, and keeps where it points.
func direction(x, y int32) sim.Direction {
	for max(x, y) > math.MaxInt16 || min(x, y) < -math.MaxInt16 {
		x, y = x/2, y/2
	}
	return sim.Direction{X: int16(x), Y: int16(y)}
}
