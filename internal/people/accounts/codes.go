package accounts

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	// LinkCodeLife is how long a link code works.
	LinkCodeLife = 5 * time.Minute

	linkCodeLength = 8
	// A recovery code never expires, so it has 99 bits.
	recoveryCodeLength = 20
)

// NewLinkCode replaces an account's link code.
func (d *Directory) NewLinkCode(id int64) (string, error) {
	code := repository.LinkCode{Text: grouped(namegen.Code(linkCodeLength)), Expires: time.Now().Add(LinkCodeLife)}
	if err := d.store.SetLinkCode(context.Background(), id, code); err != nil {
		return "", store.Refusal(d.log, err)
	}
	d.changed(id)
	return code.Text, nil
}

// setLinkCode is for when the player can do nothing about a failure.
func (d *Directory) setLinkCode(id int64, code repository.LinkCode) {
	if err := d.store.SetLinkCode(context.Background(), id, code); err != nil {
		d.log.Warn("a link code could not be changed", "account", id, "error", err)
	}
}

// LinkCode returns the code of an account that is waiting to be used, if any.
func (d *Directory) LinkCode(id int64) (repository.LinkCode, bool) {
	code, err := d.store.LinkCode(context.Background(), id)
	return code, err == nil
}

// NewRecoveryCode replaces the recovery code of a connection's account.
func (d *Directory) NewRecoveryCode(ctx context.Context, p *Presence) (string, error) {
	return d.newRecoveryCode(ctx, p.Record().ID, p.Device())
}

func (d *Directory) newRecoveryCode(ctx context.Context, id, device int64) (string, error) {
	code := grouped(namegen.Code(recoveryCodeLength))
	if err := d.store.SetRecoveryCode(ctx, device, code); err != nil {
		return "", store.Refusal(d.log, err)
	}
	d.changed(id)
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
