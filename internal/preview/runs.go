package preview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/preview/picture"
)

// withBoard gives the preview of a mode that has a board its best runs, and the run that the link challenges to beat.
func (l lookUp) withBoard(ctx context.Context, found Preview, o spec.Options, ghost string) (Preview, error) {
	query := stats.BoardQuery{Game: o.Game, Mode: o.Mode, Map: o.Map, Limit: picture.MaxRows}
	if !slices.Contains([]string{arcade.BestGhost, arcade.OwnGhost, arcade.NoGhost}, strings.ToLower(ghost)) {
		query.Player = arcade.GhostName(ghost)
	}
	board, err := l.arcade.Reports.Board(ctx, query)
	if err != nil || len(board.Runs) == 0 {
		return found, err
	}
	found.card.Caption, found.card.Rows = setting(o.Game, o.Mode, board.Map), nil
	for _, run := range board.Runs {
		row := picture.Row{Text: picture.Legible(run.Name, fmt.Sprint("rank ", run.Rank)), Value: run.Label()}
		if board.Own != nil && run.Name == board.Own.Name {
			row.Color = picture.Gold
		}
		found.card.Rows = append(found.card.Rows, row)
	}
	if own := board.Own; own != nil {
		found.Title = l.titled(fmt.Sprintf("Beat %s's %s", own.Name, own.Score))
		found.card.Heading = fmt.Sprintf("Beat %s's %s", picture.Legible(own.Name, "a rival"), own.Score)
		found.subject.Set("ghost", arcade.GhostOf(own.Name))
	}
	return found, nil
}
