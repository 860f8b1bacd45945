package accounts

import (
	"context"
	"errors"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// CanRegister reports whether the connection is a guest's who could have an
// account. Over SSH that takes a key.
func (p *Presence) CanRegister() bool {
	arrival := p.Arrival()
	return p.Record().Guest() && (arrival.Via == ViaWeb || arrival.Key != "")
}

// Register makes an account for a guest, with their settings and ignores, and signs the
// connection in to it. It refuses with the codes "name_taken" and "bad_name".
// While the database takes no writes, the guest stays one and gets a notice.
func (d *Directory) Register(ctx context.Context, p *Presence, name string, bot bool) error {
	if !p.CanRegister() {
		return refusal.New("bad_message", "Only a guest with an SSH key or a browser can make an account.")
	}
	arrival, err := p.Arrival().withToken()
	if err != nil {
		return err
	}
	credential, _ := arrival.credential()
	account, err := d.store.Register(ctx, strings.TrimSpace(name), bot, credential)
	if errors.Is(err, store.ErrUnavailable) {
		guest := p.Person()
		guest.Bot = bot
		p.Become(guest)
		p.Send(room.Event{Kind: room.Notice, Text: "Names cannot be saved just now, so you play as " + guest.Name + "."})
		return nil
	}
	if err != nil {
		return store.Refusal(d.log, err)
	}
	d.log.Info("account made", "name", account.Name, "via", arrival.Via)
	guest := p.Record()
	d.SignIn(p, Caller{arrival, account, *p.addressMute.Load()})
	d.carryIgnores(ctx, guest, p.Record())
	for name, value := range guest.Settings() {
		_ = d.SaveSetting(p, name, value) // refused only if another window has filled the account
	}
	return nil
}

// RegisterLike registers under [Directory.ProposeName], without asking.
func (d *Directory) RegisterLike(ctx context.Context, p *Presence, user string) error {
	err := d.Register(ctx, p, d.ProposeName(ctx, user), false)
	// Several newcomers with one user name may be offered the same number.
	for tries := 0; refusal.Code(err) == "name_taken" && tries < 10; tries++ {
		err = d.Register(ctx, p, d.ProposeName(ctx, user), false)
	}
	return err
}
