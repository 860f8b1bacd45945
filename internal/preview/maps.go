package preview

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/gametext"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/sim"
)

// An opening position is often nearly empty, so bots play on a map before it is drawn: until just after a kill, within these bounds.
const leastDemoSeconds, mostDemoSeconds = 6, 18

// mapFor returns the map that complete options lead to. Where they leave it open, that is the game's first.
func mapFor(game *sim.Game, o spec.Options) sim.Map {
	maps := game.MapsFor(o.ModeOf(game))
	named := slices.IndexFunc(maps, func(m sim.Map) bool { return m.Name == o.Map })
	switch {
	case named < 0 && o.ModeOf(game).HasBoard():
		return round.DayOf(time.Now()).Map(game)
	case len(maps) == 0:
		return sim.Map{}
	}
	return maps[max(named, 0)]
}

// mapBoard shows the map of some options. It takes nothing from a real round, so it has nobody's name or secret.
func mapBoard(game *sim.Game, o spec.Options) board {
	o = o.Complete(game)
	settings := sim.Settings{Mode: o.ModeOf(game), Map: mapFor(game, o), Seed: 1, Options: o.Extra}
	return board{
		key:  fmt.Sprintf("map %s %s %q %x", game.Name, settings.Mode.Name, o.Extra, sha256.Sum256([]byte(settings.Map.Text))),
		view: func(context.Context) (picture.View, error) { return demo(game, settings), nil },
	}
}

func demo(game *sim.Game, settings sim.Settings) picture.View {
	seats := sim.Seat(min(max(game.FillTo, 4), spec.Options{Mode: settings.Mode.Name}.Usual(game).Seats))
	match := game.New(settings)
	for seat := sim.Seat(1); seat <= seats; seat++ {
		match.Join(seat)
	}
	_, takesTurns := match.(sim.Asker)
	for tick, end := 0, mostDemoSeconds*game.TickRate; tick < end && !takesTurns && !settings.Mode.Cooperative && !match.Over(); tick++ {
		var inputs sim.BySeat[sim.Input]
		for seat := sim.Seat(1); seat <= seats; seat++ {
			inputs[seat] = match.Bot(seat, sim.Normal)
		}
		if kills := match.Step(&inputs); len(kills) > 0 && tick >= leastDemoSeconds*game.TickRate {
			end = min(end, tick+game.TickRate/6)
		}
	}
	scene := new(sim.Scene)
	match.Paint(scene)
	gametext.Labels(scene, func(seat sim.Seat) string { return fmt.Sprint("player ", seat) })
	return picture.View{Game: game, Mode: settings.Mode, Scene: scene}
}
