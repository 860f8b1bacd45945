package inbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// An Inbox is every account's, as one process reaches them. Its methods wait for the database.
type Inbox struct {
	People     *accounts.Directory
	Dispatcher *notices.Dispatcher
	Store      repository.Store
	Log        *slog.Logger
	// Revise brings a notice that has waited up to date. It may be nil.
	Revise func(notices.Notice) notices.Notice
}

// Tell sends a direct message to the player with a name, or leaves it for them if they are not seen to be online.
func (b Inbox) Tell(ctx context.Context, p *accounts.Presence, payer limits.Payer, name, line string) error {
	if other, online := b.People.Online(name); online && (other.ID == p.Person().ID || b.People.AppearsOnline(other.ID)) {
		p.Tell(other, line)
		return nil
	}
	if b.People.CutOff() {
		return refusal.New("unavailable", "Not sent: this part of the server is cut off, and %.32s is not on it.", plaintext.Clean(name))
	}
	// A guest cannot be ignored from one visit to the next.
	if p.Person().Guest() {
		return refusal.New("not_found", "Not sent: %.32s is not online, and you need an account to leave a message.", plaintext.Clean(name))
	}
	message := messageFrom(p.Person(), line)
	message.Line = room.NewLineID()
	to, id, err := b.leave(ctx, payer, name, message)
	if err != nil {
		return err
	}
	p.TellWithID(to, message.Line, line)
	p.Send(room.Event{Kind: room.Notice, Text: fmt.Sprintf("%s is away. Your last %d messages wait for them for %d days.", to.Name, store.InboxPerSender, store.InboxLife/(24*time.Hour))})
	// Someone who only appears offline, or who has just come, has it already.
	if b.People.IsOnline(to.ID) {
		if err := b.Store.RemoveFromInbox(ctx, []int64{id}); err != nil {
			b.Log.Debug("a delivered message stays in an inbox", "error", err)
		}
	}
	return nil
}

func (b Inbox) leave(ctx context.Context, payer limits.Payer, name string, message store.Message) (to room.Person, id int64, err error) {
	if err := payer.Check(limits.WaitingMessage); err != nil {
		return to, 0, err
	}
	account, err := b.Store.Named(ctx, name)
	if err == nil {
		id, err = b.Store.AddToInbox(ctx, account.ID, message)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return to, 0, refusal.New("not_found", "Not sent: %.32s is not online, and has no account.", plaintext.Clean(name))
	case err != nil:
		return to, 0, refusal.New("unavailable", "Not sent: %v", store.Refusal(b.Log, err))
	}
	payer.Owe(limits.WaitingMessage, 1)
	return room.Person{ID: account.ID, Name: account.Name, Bot: account.Bot}, id, nil
}

// Deliver hands a connection the direct messages that wait for its account, and returns them. Those that another
// connection was lately given come again as old lines, which a client shows unless it has them. Any that
// cannot be read now come at the next visit.
func (b Inbox) Deliver(ctx context.Context, p *accounts.Presence) (lines []room.Event) {
	reader := p.Person()
	if reader.Guest() || p.Closed() {
		return nil
	}
	waiting, _ := b.Store.WaitingMessages(ctx, reader.ID)
	for _, m := range waiting {
		line := said(m, room.DirectChat)
		line.To.Person, line.Old = reader, m.Seen
		p.Send(line)
		lines = append(lines, line)
	}
	return lines
}
