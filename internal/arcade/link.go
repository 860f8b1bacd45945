package arcade

import (
	"context"
	"crypto/rand"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/store"
)

// LinkCodeLife is how long a link code works.
const LinkCodeLife = 5 * time.Minute

type linkCode struct {
	account int64
	expires time.Time
}

// linkCodes holds at most one code an account. A restart forgets them.
type linkCodes struct {
	mu    sync.Mutex
	codes map[string]linkCode
}

func (c *linkCodes) put(code string, entry linkCode) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.codes == nil {
		c.codes = map[string]linkCode{}
	}
	maps.DeleteFunc(c.codes, func(_ string, old linkCode) bool {
		return old.account == entry.account || time.Now().After(old.expires)
	})
	c.codes[code] = entry
}

func (c *linkCodes) take(code string) (linkCode, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.codes[code]
	delete(c.codes, code)
	return entry, ok && time.Now().Before(entry.expires)
}

// NewLinkCode returns a code that joins one more key or browser to the account.
func (v *Visit) NewLinkCode() (string, error) {
	id, err := v.accountAction()
	if err != nil {
		return "", err
	}
	code := randomCode(8)
	v.Arcade.codes.put(code, linkCode{account: id, expires: time.Now().Add(LinkCodeLife)})
	return code[:4] + "-" + code[4:], nil
}

// Link is [Arcade.Link] for a visit, which becomes the account's, in the lobby.
func (v *Visit) Link(ctx context.Context, code string) error {
	if v.guesses.Tokens() < 1 {
		return refuse("rate_limited", "Too many wrong codes: the limit is 5, then 1 every 10 seconds.")
	}
	caller, err := v.Arcade.Link(ctx, v.Arrival(), code)
	if Code(err) == "bad_code" {
		v.guesses.Allow()
	}
	if err != nil {
		return err
	}
	v.signIn(caller)
	return nil
}

// Link joins an arrival to the account that made a code, and stands in for
// [Arcade.Identify]. A key moves to that account, a browser gets a new token,
// and an SSH guest is signed in for this visit alone.
func (a *Arcade) Link(ctx context.Context, arrival Arrival, code string) (Caller, error) {
	if err := a.addresses.take(arrival.Addr, wrongCode, 0); err != nil {
		return Caller{}, err
	}
	if arrival.Via == ViaSSH { // a banned key must not move to another account
		if _, err := a.Identify(ctx, arrival); err != nil {
			return Caller{}, err
		}
	}
	code = strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(code))
	entry, ok := a.codes.take(code)
	if !ok {
		_ = a.addresses.take(arrival.Addr, wrongCode, 1) // the refusal below is the answer either way
		return Caller{}, refuse("bad_code", "That code is wrong, used or older than 5 minutes.")
	}
	caller, err := a.attach(ctx, arrival, entry.account)
	if err != nil {
		a.codes.put(code, entry) // it was right, so it may be tried again
	}
	return caller, err
}

func (a *Arcade) attach(ctx context.Context, arrival Arrival, id int64) (Caller, error) {
	account, err := a.Store.ByID(ctx, id)
	if err != nil {
		return Caller{}, a.explain(err)
	}
	if arrival.Via == ViaWeb {
		arrival.Token = rand.Text()
	}
	caller := Caller{Arrival: arrival, Account: account}
	if err := a.checkAccess(ctx, caller); err != nil {
		return Caller{}, err
	}
	if credential, ok := arrival.credential(); ok {
		caller.Account, err = a.Store.Link(ctx, id, credential)
	}
	return caller, a.explain(err)
}

// Devices lists the account's keys and browsers, and says which is in use.
func (v *Visit) Devices(ctx context.Context) (devices []store.Device, current int64, err error) {
	id, err := v.accountAction()
	if err != nil {
		return nil, 0, err
	}
	devices, err = v.Arcade.Store.Devices(ctx, id)
	return devices, v.deviceID(), v.Arcade.explain(err)
}

// Unlink removes a device from the account, and closes its connections.
func (v *Visit) Unlink(ctx context.Context, deviceID int64) error {
	id, err := v.accountAction()
	if err != nil {
		return err
	}
	if err := v.Arcade.Store.Unlink(ctx, id, deviceID); err != nil {
		return v.Arcade.explain(err)
	}
	for _, other := range v.Arcade.visitsOf(id) {
		if other.deviceID() == deviceID {
			other.Dismiss("unlinked", "This device was removed from the account.")
		}
	}
	return nil
}

func (v *Visit) deviceID() int64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.caller.Account.DeviceID
}
