package accounts

import (
	"context"
	"maps"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/internal/words"
)

const (
	// LinkCodeLife is how long a link code works.
	LinkCodeLife = 5 * time.Minute

	linkCodeLength = 8
	// A recovery code never expires, so it has 99 bits.
	recoveryCodeLength = 20
)

// A LinkCode joins one more key or browser to an account.
type LinkCode struct {
	Text    string
	Expires time.Time
}

// linkCodes holds at most one code an account. A restart forgets them.
type linkCodes struct {
	mu    sync.Mutex
	codes map[int64]LinkCode
}

func (c *linkCodes) put(id int64, code LinkCode) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.codes == nil {
		c.codes = map[int64]LinkCode{}
	}
	c.codes[id] = code
	maps.DeleteFunc(c.codes, func(_ int64, code LinkCode) bool { return time.Now().After(code.Expires) })
}

func (c *linkCodes) take(text string) (id int64, code LinkCode, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, code := range c.codes {
		if code.Text == text {
			delete(c.codes, id)
			return id, code, time.Now().Before(code.Expires)
		}
	}
	return 0, LinkCode{}, false
}

// NewLinkCode replaces an account's link code.
func (d *Directory) NewLinkCode(id int64) string {
	code := LinkCode{grouped(words.Code(linkCodeLength)), time.Now().Add(LinkCodeLife)}
	d.codes.put(id, code)
	d.changed(id)
	return code.Text
}

// LinkCode returns the code of an account that is waiting to be used, if any.
func (d *Directory) LinkCode(id int64) (LinkCode, bool) {
	d.codes.mu.Lock()
	defer d.codes.mu.Unlock()
	code := d.codes.codes[id]
	return code, time.Now().Before(code.Expires)
}

// NewRecoveryCode replaces the recovery code of a connection's account.
func (d *Directory) NewRecoveryCode(ctx context.Context, p *Presence) (string, error) {
	code := grouped(words.Code(recoveryCodeLength))
	if err := d.store.SetRecoveryCode(ctx, p.Device(), code); err != nil {
		return "", refusal.FromStore(d.log, err)
	}
	d.changed(p.Record().ID)
	return code, nil
}

// wrongCode tells by its length which kind a code was meant to be.
func wrongCode(text string) error {
	if len(text) > (linkCodeLength+recoveryCodeLength)/2 {
		return refusal.New("bad_code", "That recovery code is wrong, or no longer works: a newer one replaces it.")
	}
	return refusal.New("bad_code", "That code is wrong, used or older than %.0f minutes.", LinkCodeLife.Minutes())
}

var fours = regexp.MustCompile(`.{1,4}`)

// grouped writes a code as it is shown, however it was typed.
func grouped(code string) string {
	bare := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(code, "-", "")), ""))
	return strings.Join(fours.FindAllString(bare, recoveryCodeLength), "-")
}
