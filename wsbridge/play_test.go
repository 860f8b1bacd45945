package wsbridge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestEncodingsShareARoom(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		players := map[protocol.Encoding]*player{}
		for encoding, join := range map[protocol.Encoding]string{
			protocol.Plain:    `{"action":"Join","name":"bob"}`,
			protocol.JSON:     "\x7E\x09\x81\x00\x01\x00\x00\x0E" + `{"name":"ada"}`,
			protocol.Protobuf: "\x7E\x0A\x81\x00\x01\x00\x00\x05\x0A\x03123",
		} {
			players[encoding] = f.dial()
			must(f.t, players[encoding].socket.WriteMessage(websocket.BinaryMessage, []byte(join)))
			await[*protocol.Joined](players[encoding])
		}
		players[protocol.Protobuf].send("Say", `"text":"hi"`)
		for encoding, p := range players {
			said := await[*protocol.Said](p)
			p.awaitScore("ada", func(score *protocol.Score) bool { return score.Via == "web" })
			if said.From != "123" || said.Text != "hi" || said.Seq != 1 || p.last.Encoding != encoding || p.last.Action.Name != "TanksState" {
				f.t.Errorf("%v got %v, then %s in %v", encoding, said, p.last.Action.Name, p.last.Encoding)
			}
		}
	})
}

func TestJoinedDescribesTheRoom(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{Address: arcade.Address{SSHPort: 22, WebPort: 80}}}, func(f *fixture) {
		lobby := f.dial()
		ask[*protocol.Welcome](lobby, "Hello", "")
		lobby.wantEcho("history")
		p := f.dial()
		p.send("Join", `"name":"ada","game":"snakes","room":"duel","mode":"battle","bots":"off","seats":3,"seconds":60`)
		first, _ := p.next()
		joined, _ := first.(*protocol.Joined)
		info := joined.GetInfo()
		if joined.GetToken() == "" || joined.Seat != 1 || joined.Component != 3 || joined.Rules.TickRate != 12 ||
			info.Mode != "battle" || info.Seats != 3 || info.Bots != "off" || info.Listed ||
			joined.InviteSsh != "ssh -t arcade.test snakes duel" || joined.InviteUrl != "http://arcade.test/?game=snakes&room=duel" {
			f.t.Fatalf("the first message is %v", first)
		}
		f.join(`"game":"snakes","room":"duel"`)
		p.send("Ready", "")
		p.awaitScore("ada", func(score *protocol.Score) bool { return score.Ready })
		p.send("Ready", `"cancel":true`)
		p.awaitScore("ada", func(score *protocol.Score) bool { return !score.Ready })
	})
}

func TestEveryTickIsSentAndTerrainOnlyWhenLacked(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		f.join(`"room":"duel"`)
		time.Sleep(time.Second)
		p, _ := f.join(`"room":"duel"`)
		last := await[*protocol.State](p)
		tiles, changes := last.GetTerrain().GetTiles(), 0
		if tiles == "" || len(last.Board) > 0 {
			f.t.Fatalf("the first state is %v", last)
		}
		for changes < 2 {
			state := await[*protocol.State](p)
			if state.Tick != last.Tick+1 || state.GetTerrain().GetTiles() == tiles {
				f.t.Fatalf("after tick %d came tick %d, with terrain %v", last.Tick, state.Tick, state.Terrain)
			}
			last = state
			if state.Terrain != nil {
				tiles = state.Terrain.Tiles
				changes++
			}
			// Shooting all round is sure to hit cover.
			turn := int(state.Tick/30) % 7
			p.send("TanksInput", fmt.Sprintf(`"aim_x":%d,"aim_y":%d,"buttons":1`, turn-3, turn%3-1))
		}
	})
}

func TestInputsAreAppliedAndKillsAnnounced(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p, joined := f.join(`"name":"ada"`)
		awaitWhere(p, func(state *protocol.State) bool { return state.Phase == "playing" })
		p.send("TanksInput", `"seq":7,"aim_x":1`)
		p.awaitScore("ada", func(score *protocol.Score) bool { return score.Ack == 7 })
		killed := awaitWhere(p, func(killed *protocol.Killed) bool { return killed.Victim == "ada" })
		if killed.VictimSeat != joined.Seat || killed.Killer == "" {
			f.t.Errorf("got %v", killed)
		}
	})
}

func TestOtherGamesAreNumberedFromFour(t *testing.T) {
	worms := snakes.Game()
	worms.Name = "worms"
	onFakeClock(t, setup{games: []sim.Game{worms, snakes.Game(), tanks.Game()}}, func(f *fixture) {
		p := f.dial()
		var components []uint32
		for _, game := range ask[*protocol.Welcome](p, "Hello", "").Games {
			components = append(components, game.Component)
		}
		state := ask[*protocol.State](p, "Join", "")
		if !slices.Equal(components, []uint32{4, 3, 2}) || p.last.Action.Name != "WormsState" || len(state.Board) == 0 || state.Terrain != nil {
			f.t.Errorf("components %v, then %s: %v", components, p.last.Action.Name, state)
		}
	})
}

func TestDroppedSocketKeepsTheSeatAndLeaveDoesNot(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		bob, _ := f.join(`"name":"bob","room":"duel"`)
		ada, first := f.join(`"name":"ada","room":"duel"`)
		token := `"token":"` + first.Token + `"`
		ada.socket.Close()
		bob.awaitScore("ada", func(score *protocol.Score) bool { return score.Away })

		ada = f.dial()
		if held := ask[*protocol.Welcome](ada, "Hello", token).Held; held.GetName() != "duel" {
			f.t.Errorf("the seat is held in %v", held)
		}
		if again := ask[*protocol.Joined](ada, "Join", `"room":"duel"`); again.Seat != first.Seat || again.Name != "ada" {
			f.t.Errorf("came back as %v", again)
		}
		phone, _ := f.join(token + `,"room":"duel"`)
		ada.wantBye("replaced", "")

		ask[*protocol.Left](phone, "Leave", "")
		ask[*protocol.Left](phone, "Leave", "")
		phone.socket.Close()
		if held := ask[*protocol.Welcome](f.dial(), "Hello", token).Held; held != nil {
			f.t.Errorf("after Leave, the seat is held in %v", held)
		}
	})
}

func TestFullRoomLosesNoNameAndCanBeQueuedFor(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		first, _ := f.join(`"room":"duel","seats":2`)
		f.join(`"room":"duel"`)
		p := f.dial()
		p.wantRefusal("Join", `"name":"ada","room":"duel"`, "room_full")
		if welcome := await[*protocol.Welcome](p); welcome.Name != "ada" || welcome.Token == "" {
			f.t.Errorf("got %v", welcome)
		}
		watching := ask[*protocol.Joined](p, "Join", `"room":"duel","queue":true`)
		first.send("Leave", "")
		if seated := await[*protocol.Joined](p); watching.Seat != 0 || seated.Seat == 0 {
			f.t.Errorf("seat %d, then seat %d", watching.Seat, seated.Seat)
		}
	})
}

func TestLobbyListsPublicRoomsAndCarriesChat(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		ada, public := f.join(`"name":"ada"`)
		f.join(`"name":"robo","bot":true,"room":"secret"`)
		bob := f.dial()
		ask[*protocol.Welcome](bob, "Hello", `"name":"bob"`)
		list := ask[*protocol.RoomList](bob, "ListRooms", "")
		if len(list.Rooms) != 1 || list.Rooms[0].Name != public.Room || strings.Join(list.Online, ",") != "ada,bob,robo [bot]" || list.ProposedRoom == "" {
			f.t.Errorf("got %v", list)
		}
		bob.send("Say", `"text":"psst","channel":"direct","to":"ada"`)
		if said := await[*protocol.Said](ada); said.From != "bob" || said.To != "ada" || said.Channel != "direct" {
			f.t.Errorf("got %v", said)
		}
		bob.wantRefusal("Say", `"text":"`+strings.Repeat("x", 281)+`"`, "too_long")
		accounts.Notify(f.arcade.People.Everyone(), "announcement", "Hello all")
		awaitWhere(bob, func(n *protocol.Notice) bool { return n.Code == "announcement" && n.Text == "Hello all" })
	})
}
