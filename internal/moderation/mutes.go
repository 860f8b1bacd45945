package moderation

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/internal/refusal"
)

// forever is the end of a mute that has none.
var forever = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// MaySpeak refuses a connection that is muted, with the code "muted".
func (m *Moderator) MaySpeak(p *accounts.Presence) error {
	if until := p.Record().MutedUntil(); time.Now().Before(until) {
		return refusal.New("muted", "Not sent: you are muted %s.", untilText(until))
	}
	return nil
}

// Mute stops a player's chat. A length of zero means for good, but a guest's
// mute ends with the visit.
func (a Admin) Mute(ctx context.Context, name string, length time.Duration) (string, error) {
	until, err := endOf(length)
	if err != nil {
		return "", err
	}
	if until.IsZero() {
		until = forever
	}
	return a.setMute(ctx, "mute", name, until, "muted "+untilText(until))
}

// Unmute lets a player chat again.
func (a Admin) Unmute(ctx context.Context, name string) (string, error) {
	return a.setMute(ctx, "unmute", name, time.Time{}, "no longer muted")
}

func (a Admin) setMute(ctx context.Context, action, name string, until time.Time, state string) (string, error) {
	c := a.m.config
	person, record, err := c.People.Find(ctx, name)
	if err == nil && !person.Guest() {
		err = refusal.FromStore(c.Log, c.Store.Mute(ctx, person.ID, until))
	}
	if err != nil {
		return "", err
	}
	record.SetMutedUntil(until)
	accounts.Notify(c.People.Connections(person.ID), "", "You are "+state+".")
	return a.record(action, person.Name, person.Name+" is "+state+"."), nil
}
