package arcade

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/store"
)

// A Summary is what a home screen has for one player alone.
type Summary struct {
	// Missed is what came for them while they were away.
	Missed []stats.Headline
	// Suggestion is one thing to do. It has no text if there is none.
	Suggestion stats.Headline
	// Following has the names of those whom they follow.
	Following []string
}

// Summary returns the visit's.
func (v *Visit) Summary(ctx context.Context) (s Summary, err error) {
	if record := v.Record(); !record.Guest() {
		if s.Following, err = v.Arcade.Records.Following(ctx, record.ID); err != nil {
			return s, store.Refusal(v.Arcade.Log, err)
		}
		if s.Missed, err = v.missed(ctx); err != nil {
			return s, err
		}
	}
	s.Suggestion, err = v.suggest(ctx)
	return s, err
}

// missed has what can be answered, and then the last message of each sender.
func (v *Visit) missed(ctx context.Context) (lines []stats.Headline, err error) {
	items, err := v.Arcade.Inbox.Notices(ctx, v.Presence)
	for _, item := range items {
		lines = append(lines, stats.Headline{Text: item.Text, About: item.From.ID, Time: item.Time, Action: item.Action})
	}
	if delivered := v.delivered.Load(); delivered != nil {
		listed := map[string]bool{}
		for _, said := range slices.Backward(*delivered) {
			if from := said.From; !listed[from.Name] && !v.Record().Ignores(from.ID) {
				listed[from.Name] = true
				lines = append(lines, stats.Headline{Text: from.Label() + " wrote: " + said.Text, About: from.ID, Time: said.Time})
			}
		}
	}
	return lines, err
}

// deliver hands the visit the direct messages that wait for its account, and notes them for its summary.
func (v *Visit) deliver(ctx context.Context) {
	v.delivered.Store(new(v.Arcade.Inbox.Deliver(ctx, v.Presence)))
}
