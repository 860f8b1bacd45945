package scene

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A deltaCase is two packets that must mean the same.
type deltaCase struct{ Delta, Whole []byte }

// deltaCases plays a round of bots to a viewer who comes late and misses stretches of it.
func deltaCases(t *testing.T, game sim.Game, mode sim.Mode, seed uint64) (cases []deltaCase) {
	const ticks = 400
	settings := sim.Settings{Mode: mode, Seed: seed}
	if len(game.Maps) > 0 {
		settings.Map = game.Maps[int(seed)%len(game.Maps)]
	}
	match, seats, random := game.New(settings), sim.Seat(cmp.Or(mode.Seats, game.Seats)), rand.New(rand.NewPCG(seed, 0))
	frame := &room.Frame{Round: 1, Room: room.Info{Mode: mode, Phase: room.Playing}}
	for seat := sim.Seat(1); seat <= seats; seat++ {
		match.Join(seat)
		frame.Players[seat].Party = room.Party{Person: room.Person{ID: int64(seat), Name: fmt.Sprint("é", seat)}, Seat: seat, Team: mode.Team(seat)}
	}
	var (
		series states.Series
		seen   states.Step
		inputs sim.BySeat[sim.Input]
	)
	for tick, away := 1, 9; tick <= ticks && !match.Over(); tick, away = tick+1, away-1 {
		for seat := sim.Seat(1); seat <= seats; seat++ {
			p := &frame.Players[seat]
			inputs[seat], p.AckTicks = match.Bot(seat, sim.Insane), p.AckTicks+1
			if random.IntN(8) == 0 {
				p.Ack, p.AckTicks, p.Latency, p.Place = random.Uint32(), 1, time.Duration(random.IntN(1e9)), 1+random.IntN(8)
			}
		}
		for _, kill := range match.Step(&inputs) {
			frame.Players[kill.Killer].Kills++
			frame.Players[kill.Victim].Deaths++
		}
		frame.Clear()
		match.Paint(&frame.Scene)
		frame.Labels = append(frame.Labels, sim.Label{X: -tick, Text: fmt.Sprint("秘密", tick/9), Color: sim.Color{RGB: uint32(tick)}})
		frame.Tick, frame.TicksLeft = uint32(tick), ticks-tick
		if tick > ticks-20 {
			frame.Stakes = make([]rating.Stake, 2)
			frame.Result = &round.Result{Standings: []round.Standing{
				{Player: round.Player{ID: 1}, Name: "stayed", Seat: 1, Points: 3, Place: 1}, {Player: round.Player{ID: 99}, Name: "gone", Seat: 2, Place: 9},
			}}
		}
		var parts states.Parts
		convert.Split(frame, &parts)
		step, _ := series.Add(&parts)
		if away > 0 {
			continue
		}
		cases = append(cases, deltaCase{
			Delta: inProtobuf(t, protocol.ActionDelta, step.Delta(step.Gap(seen))), Whole: inProtobuf(t, protocol.ActionTanksState, convert.State(frame, true)),
		})
		seen = step
		if random.IntN(10) == 0 {
			away = random.IntN(9)
		}
	}
	return cases
}

func TestThePageMakesWholeStatesOfDeltas(t *testing.T) {
	rounds := map[string][]deltaCase{}
	talk, _ := parlour.Game()
	for _, game := range []sim.Game{tanks.Game(), snakes.Game(), talk} {
		for seed, mode := range game.Modes {
			rounds[game.Name+" "+mode.Name] = deltaCases(t, game, mode, uint64(seed))
		}
	}
	input, err := json.Marshal(rounds)
	if err != nil {
		t.Fatal(err)
	}
	runNode(t, "deltas.test.js", input)
}

// keepStates notes what the page's match is given, and what its socket brought.
const keepStates = `(async () => {
	const { Stage } = await import('./main.js');
	const { push } = Stage.prototype;
	globalThis.states = [];
	Stage.prototype.push = function (state, seat) { states.push(state); push.call(this, state, seat); };
})()`

const countBytes = `globalThis.bytes = 0;
window.WebSocket = class extends WebSocket {
	constructor(url) { super(url); this.addEventListener('message', ({ data }) => (bytes += data.byteLength)); }
};`

func TestChromiumIsSentDeltasAndSeesWhatABotDoes(t *testing.T) {
	server := host.Start(t)
	page := browser.Open(t, server.URL("/?game=tanks&room=den&bots=insane&seconds=600"), browser.Options{Width: 480, Height: 320, Script: countBytes})
	page.SignUp("ada")
	page.WaitText("#scores .me", "ada")
	bot, err := client.Dial(t.Context(), server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Close()
	if _, err := bot.Join(t.Context(), &protocol.Join{Room: "den", Watch: true}); err != nil {
		t.Fatal(err)
	}
	browser.Eval[any](page, keepStates)
	browser.Eval[any](page, "bytes = 0")
	var whole [][]byte
	for len(whole) < 150 || page.Is("states.length < 60") {
		state, err := client.Await[*protocol.State](t.Context(), bot)
		if err != nil {
			t.Fatal(err)
		}
		whole = append(whole, inProtobuf(t, protocol.ActionTanksState, state))
	}
	list, _ := json.Marshal(whole)
	got := browser.Eval[struct{ Same, Other, Bytes, States int }](page, `(async () => {
		const { decode } = await import('./main.js');
		const text = (state) => JSON.stringify(state, (_, v) => (v?.constructor === Object ? Object.entries(v).sort() : v));
		const pairs = `+string(list)+`.map((packet) => decode(Uint8Array.from(atob(packet), (c) => c.charCodeAt(0))).message)
			.map((state) => [state, states.find(({ tick }) => tick === state.tick)]).filter(([, own]) => own);
		const same = pairs.filter(([a, b]) => text(a) === text(b)).length;
		return { Same: same, Other: pairs.length - same, Bytes: bytes, States: states.length };
	})()`)
	t.Logf("%+v", got)
	if got.Same == 0 || got.Other > 0 || got.Bytes > 200*got.States {
		t.Errorf("the page's states and bytes: %+v", got)
	}
}

func inProtobuf(t *testing.T, action protocol.Action, message proto.Message) []byte {
	data, err := protocol.Append(nil, protocol.Protobuf, action, message)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
