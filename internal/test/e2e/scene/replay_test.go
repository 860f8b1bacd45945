package scene

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func seatsOf(mode sim.Mode) sim.Seat { return sim.Seat(cmp.Or(mode.Seats, sim.MaxSeats)) }

// record plays a full room of insane bots, and returns every state.
func record(mode, arena, ticks int) []*protocol.State {
	game := tanks.Game()
	settings := sim.Settings{Mode: game.Modes[mode], Map: game.Maps[arena], Seed: 7}
	match := game.New(settings)
	for seat := sim.Seat(1); seat <= seatsOf(settings.Mode); seat++ {
		match.Join(seat)
	}
	var (
		states []*protocol.State
		inputs sim.BySeat[sim.Input]
		deaths sim.BySeat[uint32]
	)
	for tick := range ticks {
		for seat := sim.Seat(1); seat <= seatsOf(settings.Mode); seat++ {
			inputs[seat] = match.Bot(seat, sim.Insane)
		}
		for _, kill := range match.Step(&inputs) {
			deaths[kill.Victim]++
		}
		var scene sim.Scene
		match.Paint(&scene)
		state := stateOf(&scene, settings.Mode, &deaths)
		state.Tick = uint32(tick + 1)
		states = append(states, state)
	}
	return states
}

func stateOf(scene *sim.Scene, mode sim.Mode, deaths *sim.BySeat[uint32]) *protocol.State {
	ground := scene.Terrain
	state := &protocol.State{Phase: "playing", Round: 1, Terrain: &protocol.Terrain{
		Columns: uint32(ground.Columns), Rows: uint32(ground.Rows), TileSize: uint32(ground.TileSize), Tiles: ground.Tiles,
	}}
	for _, e := range scene.Entities {
		state.Entities = append(state.Entities, &protocol.Entity{
			Id: e.ID, Kind: e.Kind, Seat: uint32(e.Owner), X: e.X, Y: e.Y, Vx: e.VX, Vy: e.VY,
			Heading: e.Heading, Aim: e.Aim, Value: e.Value, Flags: e.Flags, Timer: e.Timer,
			Variant: e.Variant, Count: e.Count, Cooldown: e.Cooldown, Team: uint32(e.Team),
		})
	}
	for _, e := range scene.Events {
		state.Events = append(state.Events, &protocol.Event{
			Id: e.ID, Kind: string(e.Kind), Age: uint32(e.Age), Life: uint32(e.Life), X: e.X, Y: e.Y, From: e.From,
			Seat: uint32(e.Seat), By: uint32(e.By), Text: e.Text,
		})
	}
	for seat := sim.Seat(1); seat <= seatsOf(mode); seat++ {
		state.Scores = append(state.Scores, &protocol.Score{
			Seat: uint32(seat), Name: fmt.Sprint("tank", seat), Team: uint32(mode.Team(seat)), Deaths: deaths[seat],
			Color:     fmt.Sprintf("#%06x", sim.SeatColor(seat, mode.Team(seat)).RGB),
			MaxHealth: uint32(scene.Scores[seat].MaxHealth),
		})
	}
	return state
}

// packets encodes states as a JSON list of plain packets, for testdata/recording.js.
func packets(tb testing.TB, states []*protocol.State) []byte {
	tb.Helper()
	list := make([]string, len(states))
	for i, state := range states {
		packet, err := protocol.Append(nil, protocol.Plain, protocol.ActionTanksState, state)
		if err != nil {
			tb.Fatal(err)
		}
		list[i] = string(packet)
	}
	text, err := json.Marshal(list)
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

// openReplay opens a page that has only the view, and plays states to it on a
// clock of its own. See testdata/replay.js.
func openReplay(tb testing.TB, states []*protocol.State, options browser.Options) *browser.Page {
	tb.Helper()
	recording := packets(tb, states)
	mux := http.NewServeMux()
	for _, folder := range []string{"/sim/tanks/view/", "/internal/test/e2e/scene/testdata/"} {
		mux.Handle(folder, http.FileServer(http.Dir("../../../..")))
	}
	mux.HandleFunc("/recording", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(recording) })
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	page := browser.Open(tb, server.URL+"/internal/test/e2e/scene/testdata/replay.html", options)
	page.WaitFor("globalThis.Replay")
	return page
}
