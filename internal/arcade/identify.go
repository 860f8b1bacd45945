package arcade

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/hovershell/hovershell/store"
)

// An Arrival is what a front end knows of a connection.
type Arrival struct {
	Addr netip.Addr
	Via  string
	// Host is the name or address, with no port, by which the client reached
	// the server. Invitations use it when no public one is configured.
	Host string
	// Key is the SHA256 fingerprint of the SSH key that signed, if one did.
	Key string
	// Token is the secret of a browser or a bot, if it sent one.
	Token string
	// Label describes the key or the browser in the list of linked devices.
	Label string
}

func (r Arrival) credential() (store.Credential, bool) {
	if r.Key != "" {
		return store.Credential{Kind: store.Key, Secret: r.Key, Label: r.Label}, true
	}
	return store.Credential{Kind: store.Token, Secret: r.Token, Label: r.Label}, r.Token != ""
}

// A Caller is an arrival who may come in.
type Caller struct {
	Arrival
	// Account has ID zero if the caller has none.
	Account store.Account
}

// Identify finds a caller's account, and creates none. It refuses with the
// codes "bad_token", "banned" and "private".
func (a *Arcade) Identify(ctx context.Context, arrival Arrival) (Caller, error) {
	caller := Caller{Arrival: arrival}
	if credential, ok := arrival.credential(); ok {
		var err error
		switch caller.Account, err = a.Store.Find(ctx, credential); {
		case err == nil:
		case !errors.Is(err, store.ErrNotFound):
			return Caller{}, a.explain(err)
		case credential.Kind == store.Token:
			return Caller{}, refuse("bad_token", "This server does not know that token. Choose a name, or enter a link code.")
		}
	}
	return caller, a.checkAccess(ctx, caller)
}

// checkAccess lets admins past every bar, so that they cannot lock themselves out.
func (a *Arcade) checkAccess(ctx context.Context, caller Caller) error {
	if a.isAdmin(caller.Key) {
		return nil
	}
	ban, err := a.Store.FindBan(ctx, caller.Account.ID, caller.Addr.Unmap())
	if err == nil {
		return refuse("banned", "%s", banNotice(ban))
	}
	if !errors.Is(err, store.ErrNotFound) {
		return a.explain(err)
	}
	if !a.Private || a.isListed(caller.Key) {
		return nil
	}
	if caller.Via == ViaSSH {
		return refuse("private", "This server is private. Ask its host to list your SSH key.")
	}
	devices, err := a.Store.Devices(ctx, caller.Account.ID)
	if err != nil {
		return a.explain(err)
	}
	if slices.ContainsFunc(devices, func(d store.Device) bool { return a.isListed(d.Fingerprint) }) {
		return nil
	}
	return refuse("private", "This server is private. Sign in over SSH with a listed key, and enter a link code here.")
}

func banNotice(ban store.Ban) string {
	return withReason("You are banned from this server "+untilText(ban.Until), ban.Reason)
}

func untilText(until time.Time) string {
	if until.IsZero() {
		return "for good"
	}
	return "until " + until.UTC().Format("2006-01-02 15:04 UTC")
}

func withReason(sentence, reason string) string {
	if reason == "" {
		return sentence + "."
	}
	return sentence + ". Reason: " + reason
}
