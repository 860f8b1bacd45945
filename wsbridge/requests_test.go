package wsbridge

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/protocol"
)

// answerTo skips to the next packet that has an ID, which must be this one.
func (p *player) answerTo(id uint32) protocol.Packet {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		message, open := p.next()
		switch got := protocol.RequestID(message); {
		case !open || got != 0 && got != id:
			p.t.Fatalf("waiting for the answer to %d: got %v, and open is %v", id, message, open)
		case got == id:
			return p.last
		}
	}
	p.t.Fatalf("request %d got no answer", id)
	return p.last
}

func TestEachAnswerNamesItsRequestOnce(t *testing.T) {
	steps := []struct{ action, fields, answer string }{
		{"ListRooms", ``, "Error"},
		{"Hello", `"name":"ada"`, "Welcome"},
		{"Rename", `"name":"ava"`, "Welcome"},
		{"Rename", `"name":"ava"`, "Welcome"},
		{"ListRooms", ``, "RoomList"},
		{"Say", `"text":"hi"`, "Said"},
		{"Say", `"text":"/msg ava psst"`, "Said"},
		{"Say", `"text":" "`, "RequestDone"},
		{"Say", `"text":"/top"`, "Notice"},
		{"Say", `"text":"/dance"`, "Error"},
		{"SaveSetting", `"name":"a","value":"b"`, "RequestDone"},
		{"SaveSetting", `"name":"a","value":"c","confirm":true`, "SettingSaved"},
		{"NewLinkCode", ``, "LinkCode"},
		{"NewRecoveryCode", ``, "RecoveryCode"},
		{"ListDevices", ``, "DeviceList"},
		{"Unlink", `"id":"x"`, "Error"},
		{"Link", `"code":"x"`, "Error"},
		{"Leave", ``, "Left"},
		{"Join", `"room":"den","mode":"teams"`, "Joined"},
		{"Join", `"room":"den"`, "Joined"},
		{"Join", `"game":"chess"`, "Error"},
		{"Ready", ``, "RequestDone"},
		{"Say", `"text":"/lock"`, "Notice"},
		{"Say", `"text":"/side red"`, "Notice"},
		{"OrderRoom", `"order":"unlock"`, "RequestDone"},
		{"OrderRoom", `"order":"dance"`, "Error"},
		{"Answer", `"question":1`, "Error"},
		{"ControlReplay", `"order":"play"`, "Error"},
		{"Leave", ``, "Left"},
		{"CreateTournament", `"name":"cup"`, "TournamentStatus"},
		{"ListTournaments", ``, "TournamentList"},
		{"Join", `"tournament":"cup"`, "TournamentStatus"},
		{"FollowTournament", `"tournament":"cup"`, "TournamentStatus"},
		{"OrderTournament", `"tournament":"cup","order":"cancel"`, "TournamentStatus"},
		{"FollowTournament", ``, "RequestDone"},
		{"DeleteAccount", `"name":"ava"`, "Bye"},
	}
	for _, encoding := range []protocol.Encoding{protocol.Plain, protocol.JSON, protocol.Protobuf} {
		onFakeClock(t, setup{}, func(f *fixture) {
			must(f.t, f.arcade.Tournaments.Open(f.t.Context()))
			defer f.arcade.Tournaments.Close()
			p := f.dial()
			for i, step := range steps {
				id := uint32(i + 1)
				packet, err := f.table.Decode([]byte(strings.TrimSuffix(fmt.Sprintf(`{"action":%q,"request_id":%d,%s`, step.action, id, step.fields), ",") + "}"))
				must(f.t, err)
				p.Send(string(encode(encoding, packet.Action, packet.Message).Data))
				if got := p.answerTo(id); got.Action.Name != step.answer {
					f.t.Errorf("%v was answered by %s %v", step, got.Action.Name, got.Message)
				}
				<-time.After(answerWait + time.Second) // a second answer would meet the next step
			}
		})
	}
}

func TestARequestWithNoIDIsNotAcknowledged(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p, _ := f.join(`"room":"den"`)
		p.send("Ready", "")
		p.send("OrderRoom", `"order":"lock"`)
		p.send("ListRooms", "")
		awaitWhere(p, func(message proto.Message) bool {
			if _, done := message.(*protocol.RequestDone); done {
				f.t.Error("a client that sends no ID got RequestDone")
			}
			return p.last.Action.Name == "RoomList"
		})
	})
}

func TestAPacketThatCannotBeReadIsStillNamed(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p := f.dial()
		for _, action := range []string{"Dance", "Join"} {
			if got := ask[*protocol.Error](p, action, `"seats":"many","request_id":7`); got.RequestId != 7 || got.Code != "bad_message" {
				f.t.Errorf("%s got %v", action, got)
			}
		}
	})
}

func TestAnAnswerThatIsLostOnItsWayIsMadeUpFor(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p := f.dial()
		ask[*protocol.Welcome](p, "Hello", `"name":"ada"`)
		ada := f.arcade.People.Everyone()[0]
		ada.Ignore(ada.Person().ID, true) // so her own line never reaches her
		p.send("Say", `"text":"hi","request_id":1`)
		ada.Send(room.Event{Kind: room.Notice, Text: "unrelated"})
		if got := p.answerTo(1); got.Action.Name != "RequestDone" {
			f.t.Errorf("got %s %v", got.Action.Name, got.Message)
		}
	})
}

func TestOrderRoomRunsARoom(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		owner, _ := f.join(`"name":"ada","room":"den","status":true`)
		guest, _ := f.join(`"name":"bob","room":"den"`)
		guest.wantRefusal("OrderRoom", `"order":"kick","player":"ada"`, "not_owner")
		owner.wantRefusal("OrderRoom", `"order":"set","options":[{"name":"seats","value":"99"}]`, "bad_option")
		owner.send("OrderRoom", `"order":"set","options":[{"name":"mode","value":"teams"},{"name":"seats","value":"4"}]`)
		awaitWhere(owner, func(s *protocol.RoomStatus) bool { return s.Next.Mode == "teams" && s.Next.Seats == 4 })
		owner.send("OrderRoom", `"order":"kick","player":"BOB"`)
		if left := await[*protocol.Left](guest); left.Code != "kicked" {
			f.t.Errorf("got %v", left)
		}
	})
}
