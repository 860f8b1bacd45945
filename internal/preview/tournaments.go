package preview

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/preview/picture"
)

func (l lookUp) tournament(ctx context.Context, name string) (Preview, error) {
	t, err := l.arcade.Tournaments.Overview(ctx, l.payer, name)
	if err != nil {
		return Preview{}, err
	}
	game, err := options.Game(l.arcade.Hub.Games(), t.Game)
	if err != nil || t.Unlisted {
		return Preview{}, errNotPublic
	}
	card := picture.Card{Heading: "Tournament " + t.Name, Caption: t.Progress}
	if t.Winner != "" && !t.Cancelled {
		card.Caption = "final standings"
	} else if start, err := time.Parse(time.RFC3339, t.StartsAt); err == nil && t.State == string(bracket.Open) {
		card.Caption = start.UTC().Format("Mon 2 Jan, 15:04 UTC")
	}
	for i, e := range t.Entrants[:min(len(t.Entrants), picture.MaxRows)] {
		row := picture.Row{Text: picture.Legible(e.Name, fmt.Sprint("entrant ", i+1))}
		if t.State != string(bracket.Open) {
			row.Value = fmt.Sprintf("%d-%d", e.Wins, e.Losses)
		}
		if e.Place == 1 && t.Winner != "" && !t.Cancelled {
			row.Color = picture.Gold
		}
		card.Rows = append(card.Rows, row)
	}
	if len(card.Rows) == 0 {
		card.Rows = []picture.Row{{Text: "game", Value: t.Game}, {Text: "mode", Value: t.Mode}, {Text: "format", Value: t.Format}}
	}
	return Preview{
		Title: l.titled("Tournament " + t.Name), Description: strings.TrimSpace(sentence(t.Summary) + " " + sentence(t.Progress) + " " + t.When),
		subject: url.Values{"bracket": {t.Name}}, card: card, board: mapBoard(game, options.Fit(spec.Options{Game: t.Game, Mode: t.Mode, Map: t.Map}.Complete(game), l.arcade.Hub.Games())),
	}, nil
}
