package wsbridge

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
)

func (f *fixture) offer(sdp string, headers ...string) *httptest.ResponseRecorder {
	body, err := json.Marshal(description{"offer", sdp})
	must(f.t, err)
	return f.request(http.MethodPost, "/rtc", string(body), headers...)
}

func (f *fixture) dialRTC() (*player, *wstest.Peer) {
	peer := wstest.NewPeer(f.t)
	response := f.offer(peer.Offer)
	f.wantResponse(response, http.StatusOK, `"type":"answer"`)
	var answer description
	must(f.t, json.Unmarshal(response.Body.Bytes(), &answer))
	peer.Connect(answer.SDP)
	return &player{transport: peer, t: f.t, table: f.table}, peer
}

func TestWebRTCPlayerSharesARoom(t *testing.T) {
	f := start(t, setup{Config: Config{RTC: wstest.ListenUDP(t)}})
	bob, _ := f.join(`"name":"bob","room":"duel"`)
	ada, _ := f.dialRTC()
	ask[*protocol.Joined](ada, "Join", `"name":"ada","room":"duel"`)

	ada.send("Say", `"text":"second","seq":2`)
	ada.send("Say", `"text":"first","seq":1`)
	if first, second := await[*protocol.Said](bob), await[*protocol.Said](bob); first.Text != "first" || second.Text != "second" {
		t.Errorf("heard %v, then %v", first, second)
	}

	awaitWhere(ada, func(state *protocol.State) bool { return state.Phase == "playing" })
	ada.send("TanksInput", `"seq":9,"move_x":1`)
	ada.send("TanksInput", `"seq":8,"move_x":-1`)
	ada.awaitScore("ada", func(score *protocol.Score) bool { return score.Ack == 9 && score.AckTicks > 10 })

	ada.awaitScore("ada", func(score *protocol.Score) bool {
		ada.send("Pong", "")
		return score.Latency > 0
	})
	ada.Send(strings.Repeat("x", 9000))
	ada.wantError("bad_message", "8 KiB")
	f.ban("ada")
	if bye := await[*protocol.Bye](ada); bye.Code != "banned" {
		t.Errorf("got %v", bye)
	}
}

func TestClosedPeerKeepsItsSeatAndFreesItsAddress(t *testing.T) {
	f := start(t, setup{Config: Config{RTC: wstest.ListenUDP(t)}, rules: arcade.Config{MaxPerIP: 2}})
	bob, _ := f.join(`"room":"duel"`)
	ada, peer := f.dialRTC()
	ask[*protocol.Joined](ada, "Join", `"name":"ada","room":"duel"`)
	f.wantResponse(f.offer(peer.Offer), http.StatusTooManyRequests, "2 at once")

	must(t, peer.Close())
	bob.awaitScore("ada", func(score *protocol.Score) bool { return score.Away })
	for deadline := time.Now().Add(time.Minute); f.offer(peer.Offer).Code != http.StatusOK; await[*protocol.State](bob) {
		if time.Now().After(deadline) {
			t.Fatal("the address is still at its limit")
		}
	}
}

func TestBadOffersAreRefusedAndHoldNothing(t *testing.T) {
	f := start(t, setup{Config: Config{RTC: wstest.ListenUDP(t)}, rules: arcade.Config{MaxPerIP: 1}})
	f.wantResponse(f.request(http.MethodPost, "/rtc", "offer"), http.StatusBadRequest, "The body must be")
	f.wantResponse(f.offer("hello"), http.StatusBadRequest, "cannot be answered")
	f.wantResponse(f.offer(strings.Repeat("x", 9000)), http.StatusRequestEntityTooLarge, "8 KiB")
	f.wantResponse(f.offer("", "Origin", "https://other.test"), http.StatusForbidden, "bad_origin")
	f.ban(home)
	f.wantResponse(f.offer(""), http.StatusForbidden, "rude")
}

func TestChatIsPutBackInOrder(t *testing.T) {
	sent := []uint32{1, 2, 3, 4, 5, 6, 7, 8, 9}
	rapid.Check(t, func(t *rapid.T) {
		if got := reorder(rapid.Permutation(sent).Draw(t, "arrivals")); !slices.Equal(got, sent) {
			t.Errorf("got %v", got)
		}
	})
}

func TestChatDoesNotWaitForeverOnAGap(t *testing.T) {
	got := reorder([]uint32{2, 0, 3, 4, 5, 6, 7, 8, 9, 10, 1})
	if !slices.Equal(got, []uint32{0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1}) {
		t.Errorf("got %v", got)
	}
}

func reorder(arrivals []uint32) (delivered []uint32) {
	var order sayOrder
	for _, seq := range arrivals {
		for _, say := range order.add(&protocol.Say{Seq: seq}) {
			delivered = append(delivered, say.Seq)
		}
	}
	return delivered
}
