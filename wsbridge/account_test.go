package wsbridge

import (
	"net/http"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
)

func TestRefusedJoinCanBeTriedAgain(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		f.join(`"name":"ada"`)
		p := f.dial()
		p.wantRefusal("Join", `"name":"bob","game":"chess"`, "bad_game")
		p.wantRefusal("Join", `"token":"stale"`, "bad_token")
		p.wantRefusal("Join", `"name":"ADA"`, "name_taken")
		p.wantRefusal("Join", `"name":"x"`, "bad_name")
		if joined := ask[*protocol.Joined](p, "Join", `"name":"eve"`); joined.Name != "eve" || joined.Guest {
			f.t.Errorf("got %v", joined)
		}
		f.wantGet("/api/players/bob", http.StatusNotFound, "not_found")
	})
}

func TestGuestMayTakeANameOrAToken(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{Name: "Den", MOTD: "Be kind"}}, func(f *fixture) {
		p := f.dial()
		if guest := ask[*protocol.Welcome](p, "Hello", ""); !guest.Guest || guest.Token != "" || guest.ServerName != "Den" || guest.Motd != "Be kind" {
			f.t.Errorf("got %v", guest)
		}
		p.wantRefusal("NewLinkCode", "", "guest")
		token := ask[*protocol.Welcome](p, "Hello", `"name":"ada"`).Token
		p.send("SaveSetting", `"name":"view","value":"2d"`)
		if renamed := ask[*protocol.Welcome](p, "Rename", `"name":"eve"`); renamed.Name != "eve" || renamed.Settings[0].Value != "2d" {
			f.t.Errorf("got %v", renamed)
		}

		other, guest := f.join(`"bot":true`)
		other.awaitScore(guest.Name, func(score *protocol.Score) bool { return score.Bot && score.Guest })
		if joined := ask[*protocol.Joined](other, "Join", `"name":"ignored","token":"`+token+`"`); joined.Name != "eve" {
			f.t.Errorf("got %v", joined)
		}
		other.awaitScore("eve", func(score *protocol.Score) bool { return !score.Bot })
		f.wantVisits(2)
	})
}

func TestBrowsersAreLinkedAndUnlinked(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		laptop, first := f.join(`"name":"ada"`)
		code := `"code":"` + ask[*protocol.LinkCode](laptop, "NewLinkCode", "").Code + `"`
		phone := f.dialFrom(home, http.Header{"User-Agent": {"Mozilla/5.0 (Linux; Android 15) Chrome/156.0 Mobile Safari/537.36"}})
		ask[*protocol.Welcome](phone, "Hello", "")
		if linked := ask[*protocol.Welcome](phone, "Link", code); linked.Name != "ada" || linked.Token == "" || linked.Token == first.Token {
			f.t.Errorf("got %v", linked)
		}
		f.dial().wantRefusal("Link", code, "bad_code")

		devices := ask[*protocol.DeviceList](laptop, "ListDevices", "").Devices
		if len(devices) != 2 || !devices[0].Current || devices[1].Current || devices[1].Label != "Chrome on Android" {
			f.t.Fatalf("got %v", devices)
		}
		laptop.wantRefusal("Unlink", `"id":"phone"`, "not_found")
		if left := ask[*protocol.DeviceList](laptop, "Unlink", `"id":"`+devices[1].Id+`"`).Devices; len(left) != 1 {
			f.t.Errorf("got %v", left)
		}
		phone.wantBye("unlinked", "")
	})
}

func TestPrivateServerAdmitsOnlyLinkedBrowsers(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{Private: true}, Config: Config{ChatRelay: true}}, func(f *fixture) {
		owner, err := f.arcade.Admit(accounts.Caller{Arrival: accounts.Arrival{Via: accounts.ViaSSH, Key: adminKey}})
		must(f.t, err)
		defer owner.Close()
		must(f.t, owner.Register(f.t.Context(), "ada", false))
		code, err := request.NewLinkCode.Ask(t.Context(), owner, nil)
		must(f.t, err)

		p := f.dial()
		p.wantRefusal("Join", `"name":"eve"`, "private")
		p.wantRefusal("ListRooms", "", "not_joined")
		f.join(`"token":"` + ask[*protocol.Welcome](p, "Link", `"code":"`+code.Code+`"`).Token + `"`)
		for _, path := range []string{"/api/rooms", "/api/leaderboard", "/api/players/ada", "/chat"} {
			f.wantGet(path, http.StatusForbidden, `"code":"private"`)
		}
		f.wantGet("/healthz", http.StatusOK, "ok")
	})
}

func TestBansAreExplained(t *testing.T) {
	onFakeClock(t, setup{Config: Config{ChatRelay: true}}, func(f *fixture) {
		p, joined := f.join(`"name":"eve"`)
		f.ban("eve")
		p.wantBye("banned", "rude")
		p = f.dial()
		p.wantRefusal("Join", `"token":"`+joined.Token+`"`, "banned")
		p.wantBye("banned", "rude")

		chat := f.server.Dial(f.t, "/chat", home, nil)
		chat.Send(`{"LobbyId":"a"}`)
		f.ban(home)
		if got, open := chat.Next(); open {
			f.t.Errorf("the relay is still open, and sent %q", got.Data)
		}
		f.dial().wantRefusal("Hello", "", "banned")
		f.wantGet("/chat", http.StatusForbidden, "rude")
	})
}
