package wsbridge

import (
	"io"
	"net/http"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func withRoutes(rules arcade.Config) setup {
	motto := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "onward") })
	return setup{rules: rules, Config: Config{Routes: map[string]http.Handler{"GET /motto": motto, "GET /open": Unprotected{motto}}}}
}

func TestAGamesRouteIsClosedToTheBannedAndHasThePagesHeaders(t *testing.T) {
	onFakeClock(t, withRoutes(arcade.Config{}), func(f *fixture) {
		policyOf := func(path string) string {
			return f.request(http.MethodGet, path, "").Header().Get("Content-Security-Policy")
		}
		site.Want(t, "the route's policy", policyOf("/motto"), contentSecurityPolicy)
		site.Want(t, "the open route's", policyOf("/open"), "")

		token := ask[*protocol.Welcome](f.dial(), "Hello", `"name":"eve"`).Token
		f.ban("eve")
		f.wantGetAs(token, "/motto", http.StatusForbidden, "banned")
		f.wantGetAs("the route's own", "/motto", http.StatusOK, "onward")
		f.ban("0.0.0.0/0")
		f.wantGet("/motto", http.StatusForbidden, "banned")
		f.wantGetAs("the route's own", "/motto", http.StatusForbidden, "banned")
		f.wantGet("/open", http.StatusOK, "onward")
	})
}

func TestAGamesRouteOnAPrivateServerIsForThoseItAdmits(t *testing.T) {
	onFakeClock(t, withRoutes(arcade.Config{Private: true}), func(f *fixture) {
		owner, err := f.arcade.Admit(accounts.Caller{Arrival: accounts.Arrival{Via: accounts.ViaSSH, Key: adminKey}})
		must(f.t, err)
		defer owner.Close()
		must(f.t, owner.Register(f.t.Context(), "ada", false))
		code, err := f.arcade.People.NewLinkCode(owner.Record().ID)
		must(f.t, err)

		f.wantGetAs(ask[*protocol.Welcome](f.dial(), "Link", `"code":"`+code+`"`).Token, "/motto", http.StatusOK, "onward")
		f.wantGet("/motto", http.StatusForbidden, "private")
		f.wantGetAs("forged", "/motto", http.StatusForbidden, "bad_token")
		f.wantGet("/open", http.StatusOK, "onward")
	})
}
