package accounts

import (
	"context"
	"errors"
	"net/netip"

	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// The front ends, for [Arrival.Via].
const (
	ViaSSH = "ssh"
	ViaWeb = "web"
)

// An Arrival is what a front end knows of a connection.
type Arrival struct {
	Addr netip.Addr
	Via  string
	// Host is the name or address, with no port, by which the client reached
	// the server. Invitations use it when no public one is configured.
	Host string
	// Page is the address of the page as a browser reached it, and Port the one
	// that an SSH connection was made to.
	Page string
	Port int
	// Key is the SHA256 fingerprint of the SSH key that signed, if one did.
	Key string
	// Token is the secret of a browser or a bot, if it sent one.
	Token string
	// NewToken is the secret that it proposes, in case it gets an account.
	NewToken string
	// Label describes the key or the browser in the list of linked devices.
	Label string
}

func (r Arrival) credential() (store.Credential, bool) {
	if r.Key != "" {
		return store.Credential{Kind: store.Key, Secret: r.Key, Label: r.Label}, true
	}
	return store.Credential{Kind: store.Token, Secret: r.Token, Label: r.Label}, r.Token != ""
}

// A Caller is an arrival, with their account as it was stored when they came.
type Caller struct {
	Arrival
	// Account has ID zero if the caller has none.
	Account store.Account
	// AddressMute is for whoever lets the caller in to set.
	AddressMute Mute
}

// Identify finds a caller's account, and creates none. It refuses with the code
// "bad_token".
func (d *Directory) Identify(ctx context.Context, arrival Arrival) (Caller, error) {
	credential, ok := arrival.credential()
	if !ok {
		return Caller{Arrival: arrival}, nil
	}
	account, err := d.store.Find(ctx, credential)
	switch {
	case !errors.Is(err, store.ErrNotFound):
		return Caller{Arrival: arrival, Account: account}, store.Refusal(d.log, err)
	case credential.Kind == store.Token:
		return Caller{}, refusal.New("bad_token", "This server does not know that token: its browser was removed from the account, the account is gone, "+
			"or the host has restored an older backup. Try again later, choose a name, or enter a link code.")
	}
	return Caller{Arrival: arrival}, nil
}
