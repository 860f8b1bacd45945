package wsbridge

import (
	"net/http"
	"testing"

	"github.com/hovershell/hovershell/protocol"
)

const proposed = `"new_token":"0123456789abcdefghijklmnopq"`

func TestSigningUpAgainAfterALostAnswerGetsTheAccount(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		if !ask[*protocol.Welcome](f.dial(), "Hello", proposed).Guest {
			f.t.Error("a token that was only proposed signed in")
		}
		f.dial().wantRefusal("Hello", `"name":"ada","new_token":"short"`, "bad_message")
		f.dial().wantRefusal("Hello", `"name":"  "`, "bad_name")
		first := ask[*protocol.Welcome](f.dial(), "Hello", `"name":"ada",`+proposed)
		for _, retry := range []string{`"name":"ada",`, `"name":"another",`, ``} {
			if again := ask[*protocol.Welcome](f.dial(), "Hello", retry+proposed); again.Name != "ada" || again.Token != first.Token {
				f.t.Errorf("with %s: got %v", retry, again)
			}
		}
		if joined := ask[*protocol.Joined](f.dial(), "Join", `"name":"ada",`+proposed); joined.Token != first.Token {
			f.t.Errorf("got %v", joined)
		}
	})
}

func TestOnlyAnAccountsTokenDownloadsItsData(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		token := ask[*protocol.Welcome](f.dial(), "Hello", `"name":"ada"`).Token
		get := func(header string) func(int, string) {
			return func(status int, says string) {
				f.wantResponse(f.request(http.MethodGet, "/api/account", "", "Authorization", header), status, says)
			}
		}
		get("")(http.StatusForbidden, "Bearer TOKEN")
		get("Bearer forged")(http.StatusForbidden, "bad_token")
		for range 3 {
			get("Bearer "+token)(http.StatusOK, `"name":"ada"`)
		}
		get("Bearer "+token)(http.StatusTooManyRequests, "downloads")
	})
}
