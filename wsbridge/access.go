package wsbridge

import (
	"net/http"
	"strings"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/internal/refusal"
)

// identify finds who sent a request, by the token in its Authorization header.
func (b *Bridge) identify(r *http.Request) (accounts.Caller, error) {
	arrival := b.arrival(r)
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		arrival.Token = token
	}
	return b.arcade.Identify(r.Context(), arrival)
}

// admitted keeps a report of a private server to those whom it lets in. A public
// one ignores the header, which may be meant for a proxy.
func (b *Bridge) admitted(build func(*http.Request) (any, error)) func(*http.Request) (any, error) {
	if !b.arcade.Private {
		return build
	}
	return func(r *http.Request) (any, error) {
		if _, err := b.identify(r); err != nil {
			return nil, err
		}
		return build(r)
	}
}

// An access is what a page needs to know before it can connect, or say why it cannot.
type access struct {
	ServerName string `json:"server_name"`
	SSHCommand string `json:"ssh_command"`
	Private    bool   `json:"private"`
	// Name is that of the token's account.
	Name string `json:"name"`
	// Code and Message are the refusal that signing in would get, if any.
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (b *Bridge) access(r *http.Request) (any, error) {
	caller, err := b.identify(r)
	answer := access{
		ServerName: b.arcade.Name, SSHCommand: b.arcade.Address.SSHCommand(b.arrival(r)), Private: b.arcade.Private,
		Name: caller.Account.Name, Code: refusal.Code(err),
	}
	if err != nil {
		answer.Message = err.Error()
	}
	return answer, nil
}
