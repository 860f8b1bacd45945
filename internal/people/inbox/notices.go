package inbox

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/store"
)

// An Item is a notice from an inbox, with the time at which it was sent.
type Item struct {
	notices.Notice
	Time time.Time
}

// Post keeps a notice for the one account of its audience, and posts it too, in case they are online. Its text must
// begin with the sender's name, if it has a sender. Neither the rest nor its action may have anyone's name, since those are stored.
// It refuses with "not_found" if the account is banned or gone.
func (b Inbox) Post(ctx context.Context, n notices.Notice) error {
	text, named := strings.CutPrefix(n.Text, n.From.Name)
	if !named || n.Kind == "" {
		return fmt.Errorf("a notice of the kind %q cannot be stored without its sender's name", n.Kind)
	}
	m := messageFrom(n.From, text)
	action, _ := json.Marshal(n.Action) // plain values
	m.Kind, m.Action = string(n.Kind), string(action)
	if _, err := b.Store.AddToInbox(ctx, n.To.ID, m); err != nil {
		return store.Refusal(b.Log, err)
	}
	if !b.People.RecordByID(n.From.ID).Mute().InForce() {
		b.Dispatcher.Post(n)
	}
	return nil
}

// Send is Post for a notice that a connection causes and pays for. It also refuses as [notices.Check] does.
func (b Inbox) Send(ctx context.Context, p *accounts.Presence, payer limits.Payer, n notices.Notice) error {
	if err := notices.Pay(p, payer, n.Kind); err != nil {
		return err
	}
	n.From = p.Person()
	return b.Post(ctx, n)
}

// Notices returns those of a connection's account, the newest first. Each waits until it is first
// asked for, and is then returned for the rest of that visit.
func (b Inbox) Notices(ctx context.Context, p *accounts.Presence) ([]Item, error) {
	record := p.Record()
	if record.Guest() || record.Setting(notices.SettingNotices) == notices.Off {
		return nil, nil
	}
	stored, err := b.Store.ShowNotices(ctx, record.ID, max(time.Since(p.Began), store.ShownAtLeast))
	var items []Item
	for _, m := range slices.Backward(stored) {
		n := notices.Notice{Kind: notices.Kind(m.Kind), To: accounts.Only(record.ID), From: senderOf(m), Text: m.Name + m.Text}
		if json.Unmarshal([]byte(m.Action), &n.Action) != nil {
			continue
		}
		if b.Revise != nil {
			n = b.Revise(n)
		}
		items = append(items, Item{n, m.Sent})
	}
	return items, store.Refusal(b.Log, err)
}
