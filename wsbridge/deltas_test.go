package wsbridge

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A follower is a client's view of a room, with no connection between.
type follower struct {
	view
	reader states.Reader
}

// see sends it a frame, and checks that the delta leads to the whole state.
func (fo *follower) see(t *testing.T, frame *room.Frame) *Message {
	t.Helper()
	message := fo.delta(frame, false)
	must(t, fo.reader.Take(message.Body.(*protocol.Delta)))
	if got, want := fo.reader.State(), convert.State(frame, true); !proto.Equal(got, want) {
		t.Fatalf("got\n%v, want\n%v", got, want)
	}
	return message
}

func (f *fixture) visit(request room.Request) *arcade.Visit {
	visit, err := f.arcade.Admit(accounts.Caller{Arrival: accounts.Arrival{Via: accounts.ViaSSH}})
	must(f.t, err)
	f.t.Cleanup(visit.Close)
	must(f.t, visit.Join(request))
	return visit
}

func nextFrame(visit *arcade.Visit, after uint32) *room.Frame {
	for ; ; <-visit.Wake() {
		synctest.Wait()
		if _, frame, _ := visit.Poll(nil); frame != nil && frame.Tick > after {
			return frame
		}
	}
}

func TestDeltasAreEncodedOnceForAllWhoKeepUp(t *testing.T) {
	for _, game := range []string{"tanks", "snakes"} {
		onFakeClock(t, setup{}, func(f *fixture) {
			ada := f.visit(room.Request{Room: "den", Options: spec.Options{Game: game, BotCount: 7, RoundTime: 6 * time.Second}})
			var steady, late, stumbling, slow follower
			random, frame := rand.New(rand.NewPCG(1, 2)), nextFrame(ada, 0)
			for frames := 0; frame.Round < 2 || frame.Room.Phase != room.Playing; frames, frame = frames+1, nextFrame(ada, frame.Tick) {
				ada.Input(sim.Input{Move: sim.Direction{X: int16(frames / 9 % 2), Y: 1}})
				shared := steady.see(f.t, frame)
				if frames >= 20 && late.see(f.t, frame) != shared && frames > 20 {
					f.t.Fatalf("%s: a newcomer's frame %d was encoded again", game, frames)
				}
				if random.IntN(2) == 0 && stumbling.see(f.t, frame) != nil && stumbling.deltas.own != nil {
					f.t.Fatalf("%s: a link that had room left the room's series", game)
				}
				if frames%7 != 0 {
					slow.deltas.refused = true
				} else if key := slow.see(f.t, frame).Body.(*protocol.Delta).Key; key && frames > 7 && frame.Round == 1 {
					f.t.Fatalf("%s: a slow link had to start afresh at frame %d", game, frames)
				}
			}
		})
	}
}

func TestAFrameThatTheSeriesHasPassedIsSentWhole(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		ada := f.visit(room.Request{Room: "den"})
		var quick, late follower
		first := nextFrame(ada, 0)
		second := nextFrame(ada, first.Tick)
		third := nextFrame(ada, second.Tick)
		quick.see(f.t, first)
		quick.see(f.t, third)
		late.see(f.t, first)
		if message := late.delta(second, false); message != nil {
			f.t.Errorf("got %v", message.Body)
		}
		late.see(f.t, third)
	})
}

func TestNoDeltaHasAnothersSecret(t *testing.T) {
	game, _ := parlour.Game()
	onFakeClock(t, setup{games: []sim.Game{game}}, func(f *fixture) {
		request := room.Request{Room: "den", Options: spec.Options{Mode: "busy", Bots: room.NoBots, Seats: 2}}
		visits := []*arcade.Visit{f.visit(request), f.visit(request), f.visit(room.Request{Room: "den", Watch: true})}
		followers, sent, secrets := make([]follower, 3), make([][]byte, 3), make([]string, 3)
		for tick := range uint32(80) {
			for i, visit := range visits[:2+min(1, tick/70)] {
				frame := nextFrame(visit, tick)
				sent[i] = append(sent[i], followers[i].see(f.t, frame).in(protocol.Protobuf).Data...)
				secrets[i] = frame.Labels[len(frame.Labels)-1].Text
			}
		}
		for owner, secret := range secrets[:2] {
			for i := range sent {
				if bytes.Contains(sent[i], []byte(secret)) != (i == owner) {
					f.t.Errorf("the secret %q of viewer %d, and viewer %d, who was sent %q", secret, owner, i, sent[i])
				}
			}
		}
	})
}

// A deltaPlayer has asked for deltas, and counts their bytes.
type deltaPlayer struct {
	*player
	reader        states.Reader
	deltas, bytes int
}

func (f *fixture) dialForDeltas() *deltaPlayer {
	socket := f.server.Dial(f.t, "/ws?deltas=1", home, nil)
	return &deltaPlayer{player: &player{transport: socket, t: f.t, table: f.table, socket: socket}}
}

func (p *deltaPlayer) awaitState(fits func(*protocol.State) bool) *protocol.State {
	p.t.Helper()
	awaitWhere(p.player, func(delta *protocol.Delta) bool {
		must(p.t, p.reader.Take(delta))
		p.deltas, p.bytes = p.deltas+1, p.bytes+len(encode(protocol.Protobuf, protocol.ActionDelta, delta).Data)
		return fits(p.reader.State())
	})
	return p.reader.State()
}

func TestAFullRoomAndItsReplayTakeUnder200BytesATick(t *testing.T) {
	for _, game := range []string{"tanks", "snakes"} {
		onFakeClock(t, setup{}, func(f *fixture) {
			ada := f.dialForDeltas()
			untilTheEnd := func(what string) *protocol.State {
				ada.deltas, ada.bytes = 0, 0
				results := ada.awaitState(inResults)
				f.t.Logf("%s: %d bytes a tick", what, ada.bytes/ada.deltas)
				if ada.bytes > 200*ada.deltas {
					f.t.Errorf("%s took %d bytes in %d ticks", what, ada.bytes, ada.deltas)
				}
				return results
			}
			ada.send("Join", fmt.Sprintf(`"name":"ada","game":%q,"room":"den","seconds":20,"bot_count":7,"bots":"insane"`, game))
			live := untilTheEnd(game)
			time.Sleep(time.Second)
			ask[*protocol.Joined](ada.player, "Join", `"replay":"`+live.Replay+`"`)
			if again := untilTheEnd("its replay"); again.Playback.GetFrame() == 0 || again.Scores[0].Deaths != live.Scores[0].Deaths {
				f.t.Errorf("%s ended as\n%v, and its replay as\n%v", game, live, again)
			}
			ada.send("ControlReplay", `"order":"seek","value":5`)
			ada.awaitState(func(s *protocol.State) bool { return s.Phase == "playing" && s.Playback.Frame < 20 })
		})
	}
}
