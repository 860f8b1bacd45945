package convert_test

import (
	"math"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

func wantState(t *testing.T, got *protocol.State, text string) {
	t.Helper()
	want := new(protocol.State)
	if err := prototext.Unmarshal([]byte(text), want); err != nil {
		t.Fatal(err)
	}
	if !proto.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestSceneIsSentAsItsBoardUnlessItHasTerrain(t *testing.T) {
	frame := new(room.Frame)
	frame.Board.Reset(3, 2, []sim.Color{{RGB: 0x000a10}, {RGB: 0xff0001, Owner: 2}})
	frame.Board.Set(2, 1, 1)
	const size = `width: 3 height: 2 background: "#000a10" `
	wantState(t, convert.State(frame, true), size+`board {x: 2 y: 1 color: "#ff0001" seat: 2}`)

	frame.Terrain = sim.Terrain{Columns: 2, Rows: 1, TileSize: 4, Tiles: "#."}
	frame.Entities = []sim.Entity{{ID: 1, Kind: "tank", Owner: 2, X: 3, Y: 4, VX: -5, VY: 6, Heading: 7, Aim: 8, Value: 9, Flags: 10, Timer: 11}}
	const tank = `entities {id: 1 kind: "tank" seat: 2 x: 3 y: 4 vx: -5 vy: 6 heading: 7 aim: 8 value: 9 flags: 10 timer: 11} `
	wantState(t, convert.State(frame, false), size+tank)
	wantState(t, convert.State(frame, true), size+tank+`terrain {columns: 2 rows: 1 tile_size: 4 tiles: "#."}`)
}

func TestScoresListOnlyTakenSeats(t *testing.T) {
	frame := &room.Frame{
		Room: room.Info{Phase: room.Playing, Map: "canyon", Watchers: 4, Mode: sim.Mode{Teams: true}},
		Tick: 9, Round: 2, TicksLeft: 30, TeamPoints: [3]int{0, 1, 5},
	}
	frame.Players[8] = room.Player{
		Party: room.Party{Person: room.Person{ID: -1, Name: "ada", Via: "web"}, Seat: 8, Team: sim.Red},
		Kills: 6, Deaths: 7, Place: 1, Away: true, Ack: 11, AckTicks: 12, Latency: time.Microsecond,
	}
	frame.Scores[8] = sim.Score{Points: 5, Alive: true, X: 13, Y: 14, Health: 2, MaxHealth: 3, Status: "shield"}
	wantState(t, convert.State(frame, true), `tick: 9 phase: "playing" round: 2 ticks_left: 30 map: "canyon" watchers: 4 team_points: [1, 5]
		scores {seat: 8 name: "ada" color: "#ff5f30" team: 2 points: 5 kills: 6 deaths: 7 alive: true x: 13 y: 14 health: 2 max_health: 3
			status: "shield" ack: 11 ack_ticks: 12 latency: 1 place: 1 guest: true away: true via: "web"}`)
}

func TestLongDirectionsKeepTheirBearing(t *testing.T) {
	got := convert.Input(&protocol.Input{Seq: 3, MoveX: 1 << 16, MoveY: -1 << 15, AimX: math.MinInt32, Buttons: 1})
	want := sim.Input{Seq: 3, Move: sim.Direction{X: 1 << 14, Y: -1 << 13}, Aim: sim.Direction{X: -1 << 14}, Buttons: sim.Fire}
	if got != want {
		t.Errorf("got %+v", got)
	}
}
