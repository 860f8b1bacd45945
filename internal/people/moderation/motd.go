package moderation

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// MaxMOTD is the most characters in an admin's message of the day.
const MaxMOTD, maxMOTDLines = 500, 8

// MOTDChanged is the payload of a [room.Custom] event.
type MOTDChanged struct{}

var lineBreaks = strings.NewReplacer("\r\n", "\n", `\n`, "\n")

// CleanMOTD is [plaintext.Clean] for each line. A line may also end in \n as two characters, since a line of chat has no breaks.
func CleanMOTD(text string) string {
	lines := strings.Split(lineBreaks.Replace(text), "\n")
	for i, line := range lines {
		lines[i] = plaintext.Clean(line)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// MOTD returns the message of the day, and reports whether it is an admin's in place of the flag's.
func (m *Moderator) MOTD() (text string, byAdmin bool) {
	if stored := m.motd.Load(); stored != nil && stored.Set {
		return stored.Text, true
	}
	return m.config.MOTD, false
}

// RefreshMOTD reads it from the store.
func (m *Moderator) RefreshMOTD(ctx context.Context) error {
	before := m.motd.Load()
	stored, err := m.config.Store.MOTD(ctx)
	// One that has come meanwhile is newer.
	if err == nil && (before == nil && stored.Set || before != nil && *before != stored) && m.motd.CompareAndSwap(before, &stored) {
		m.showMOTD()
	}
	return err
}

func (m *Moderator) showMOTD() {
	for _, p := range m.config.People.Everyone() {
		p.Send(room.Event{Kind: room.Custom, Payload: MOTDChanged{}})
	}
}

// SetMOTD replaces the message of the day. With an empty text there is none.
func (a Admin) SetMOTD(ctx context.Context, text string) (string, error) {
	text = CleanMOTD(text)
	if length, lines := utf8.RuneCountInString(text), strings.Count(text, "\n")+1; length > MaxMOTD || lines > maxMOTDLines {
		return "", refusal.New("too_long", "The message of the day has at most %d characters and %d lines, and that has %d and %d.", MaxMOTD, maxMOTDLines, length, lines)
	}
	outcome := "Set the message of the day: " + strings.ReplaceAll(text, "\n", " / ")
	if text == "" {
		outcome = "Cleared the message of the day."
	}
	return a.storeMOTD(ctx, store.MOTD{Text: text, Set: true}, outcome)
}

// ResetMOTD goes back to the flag's.
func (a Admin) ResetMOTD(ctx context.Context) (string, error) {
	return a.storeMOTD(ctx, store.MOTD{}, "The message of the day is that of --motd again.")
}

func (a Admin) storeMOTD(ctx context.Context, motd store.MOTD, outcome string) (string, error) {
	if err := a.m.config.Store.SetMOTD(ctx, motd); err != nil {
		return "", store.Refusal(a.m.config.Log, err)
	}
	a.m.share(Update{MOTD: &motd})
	return a.Record("motd", "", outcome), nil
}
