package accounts

import (
	"context"
	"crypto/rand"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/internal/words"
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

// NewLinkCode returns a code that joins one more key or browser to an account.
func (d *Directory) NewLinkCode(id int64) string {
	code := words.Code(8)
	d.codes.put(code, linkCode{account: id, expires: time.Now().Add(LinkCodeLife)})
	return code[:4] + "-" + code[4:]
}

// Link joins an arrival to the account that made a code, if admit lets that
// caller in. A key moves to that account, a browser gets a new token, and an
// SSH guest gets no device. It refuses with the code "bad_code".
func (d *Directory) Link(ctx context.Context, arrival Arrival, code string, admit func(context.Context, *Caller) error) (Caller, error) {
	code = strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(code))
	entry, ok := d.codes.take(code)
	if !ok {
		return Caller{}, refusal.New("bad_code", "That code is wrong, used or older than 5 minutes.")
	}
	caller, err := d.addDevice(ctx, arrival, entry.account, admit)
	if err != nil {
		d.codes.put(code, entry) // it was right, so it may be tried again
	}
	return caller, err
}

func (d *Directory) addDevice(ctx context.Context, arrival Arrival, id int64, admit func(context.Context, *Caller) error) (Caller, error) {
	account, err := d.store.ByID(ctx, id)
	if err != nil {
		return Caller{}, refusal.FromStore(d.log, err)
	}
	if arrival.Via == ViaWeb {
		arrival.Token = rand.Text()
	}
	caller := Caller{Arrival: arrival, Account: account}
	if err := admit(ctx, &caller); err != nil {
		return Caller{}, err
	}
	credential, ok := arrival.credential()
	if !ok {
		return caller, nil
	}
	if err := d.checkRoomFor(ctx, id, arrival.Key); err != nil {
		return Caller{}, err
	}
	caller.Account, err = d.store.Link(ctx, id, credential)
	return caller, refusal.FromStore(d.log, err)
}
