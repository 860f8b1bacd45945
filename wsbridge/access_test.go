package wsbridge

import (
	"net/http"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func (f *fixture) wantGetAs(token, target string, status int, part string) {
	f.t.Helper()
	f.wantResponse(f.request(http.MethodGet, target, "", "Authorization", "Bearer "+token), status, part)
}

func TestAPrivateServersReportsAreForThoseItAdmits(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{Private: true, Address: arcade.Address{SSHHost: "den.test", SSHPort: 22}}}, func(f *fixture) {
		owner, err := f.arcade.Admit(accounts.Caller{Arrival: accounts.Arrival{Via: accounts.ViaSSH, Key: adminKey}})
		must(f.t, err)
		defer owner.Close()
		must(f.t, owner.Register(f.t.Context(), "ada", false))
		p := f.dial()
		code, err := f.arcade.People.NewLinkCode(owner.Record().ID)
		site.Must(t, err)
		token := ask[*protocol.Welcome](p, "Link", `"code":"`+code+`"`).Token

		for _, path := range []string{"/api/rooms", "/api/leaderboard", "/api/players/ada"} {
			f.wantGet(path, http.StatusForbidden, "private")
			f.wantGetAs(token, path, http.StatusOK, "")
			f.wantGetAs("forged", path, http.StatusForbidden, "bad_token")
		}
		f.arcade.Moderator.SetKeys(moderation.Keys{})
		p.wantBye("private", "no longer lists")
		f.wantGetAs(token, "/api/leaderboard", http.StatusForbidden, "no longer lists")
	})
}

func TestAConnectionThatAPrivateServerRefusedEndsWithTheReason(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{Private: true}}, func(f *fixture) {
		p := f.dial()
		p.wantRefusal("Hello", "", "private")
		p.wantBye("private", "link code")
	})
}

func TestAPublicServersReportsIgnoreAHeaderMeantForAProxy(t *testing.T) {
	start(t, setup{}).wantGetAs("for a proxy", "/api/rooms", http.StatusOK, "[]")
}

func TestAStoppingNodeSendsANewcomerOnAndKeepsItsPlayers(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		player, _ := f.join(`"name":"ada"`)
		f.arcade.Admission.Close()
		f.wantGet("/healthz", http.StatusServiceUnavailable, `"stopping"`)
		newcomer := f.dial()
		newcomer.wantRefusal("Hello", "", "shutdown")
		newcomer.wantBye("shutdown", "Connect again")
		ask[*protocol.Left](player, "Leave", "")
	})
}
