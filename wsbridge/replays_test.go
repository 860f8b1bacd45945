package wsbridge

import (
	"net/http"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func inResults(state *protocol.State) bool { return state.Phase == "results" }

func TestAReplayComesAsToASpectator(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		ada, joined := f.join(`"name":"ada","room":"den","seconds":30,"bots":"insane"`)
		id := awaitWhere(ada, inResults).Replay
		time.Sleep(time.Second)
		f.wantGet("/api/players/ada", http.StatusOK, `"replay":""`)
		f.wantResponse(f.request(http.MethodGet, "/api/players/ada", "", "Hovershell-Token", joined.Token), http.StatusOK, id)
		if r, err := recording.Read(f.request(http.MethodGet, "/api/replays/"+id, "").Body); err != nil || r.Frames != 900 {
			t.Errorf("the download: %v", err)
		}
		f.wantGet("/api/replays/nothing", http.StatusNotFound, "no replay")

		ada.wantRefusal("ControlReplay", `"order":"play"`, "not_joined")
		ada.wantRefusal("Join", `"replay":"nothing"`, "not_found")
		ada.wantRefusal("Join", `"replay":"`+id+`","at":"soon"`, "bad_option")
		replay := ask[*protocol.Joined](ada, "Join", `"replay":"`+id+`","at":"0:02"`)
		if first := await[*protocol.State](ada); replay.Seat != 0 || replay.Replay.Frames != 900 || first.Playback.Frame != 60 || first.Terrain == nil || first.Scores[0].Name != "ada" {
			t.Fatalf("it began with %v and %v", replay, first)
		}
		ada.wantRefusal("ControlReplay", `"order":"rewind"`, "bad_option")
		ada.send("ControlReplay", `"order":"speed","value":32`)
		for range replay.Replay.Kills {
			await[*protocol.Killed](ada)
		}
		awaitWhere(ada, inResults)

		for range 91 {
			ada.send("ControlReplay", `"order":"seek","value":500`)
		}
		ada.wantError("rate_limited", "jumps")
		ask[*protocol.Left](ada, "Leave", "")
		ada.wantRefusal("ControlReplay", `"order":"play"`, "not_joined")
		ask[*protocol.Joined](ada, "Join", `"replay":"`+id+`"`)
		ask[*protocol.Joined](ada, "Join", `"game":"snakes"`)
		if state := await[*protocol.State](ada); state.Playback != nil || len(state.Board) == 0 {
			t.Errorf("in a room, it got %v", state)
		}
	})
}

func TestAPrivateServersReplaysAreForThoseItAdmits(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{Private: true}}, func(f *fixture) {
		owner, err := f.arcade.Admit(accounts.Caller{Arrival: accounts.Arrival{Via: accounts.ViaSSH, Key: adminKey}})
		must(f.t, err)
		defer owner.Close()
		must(f.t, owner.Register(f.t.Context(), "ada", false))
		must(f.t, owner.Join(room.Request{Options: spec.Options{RoundTime: 5 * time.Second}}))
		time.Sleep(6 * time.Second)
		_, frame, _ := owner.Poll(nil)
		id := frame.Result.Replay

		f.wantGet("/api/replays/"+id, http.StatusForbidden, "private")
		p := f.dial()
		p.wantRefusal("Join", `"replay":"`+id+`"`, "private")
		code, err := f.arcade.People.NewLinkCode(owner.Record().ID)
		site.Must(t, err)
		token := ask[*protocol.Welcome](p, "Link", `"code":"`+code+`"`).Token
		f.wantGetAs(token, "/api/replays/"+id, http.StatusOK, "HOVERSHELL REPLAY")
		ask[*protocol.Joined](p, "Join", `"replay":"`+id+`"`)
	})
}
