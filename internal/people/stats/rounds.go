package stats

import (
	"context"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/text/sheet"
	"github.com/hovershell/hovershell/store"
)

// Rounds returns the results of a room or tournament, for an account that played there
// or owns it, or for an admin. Others are not told whether there is such a room.
func (r Reporter) Rounds(ctx context.Context, name string, of store.RoundsOf, account int64, admin bool) ([]store.Round, error) {
	switch {
	case admin:
		account = 0
	case account <= 0:
		return nil, refusal.New("guest", "Results are for those who played there, and a guest cannot show that they did.")
	}
	rounds, err := r.Store.RoomRounds(ctx, strings.ToLower(name), of, account)
	return rounds, store.Refusal(r.Log, err)
}

// RoundsCSV has a heading, and a row for each player of each round.
func RoundsCSV(rounds []store.Round) string {
	var rows [][]any
	for i, r := range rounds {
		for _, p := range r.Players {
			rows = append(rows, []any{
				i + 1, r.Ended.Format(time.DateTime), r.Room, r.Game, r.Mode, r.Map, r.Finished,
				p.Name, p.Guest, p.Bot, spec.SideNames[p.Team], p.Place, p.Points, p.Kills, p.Deaths, p.Won, p.Left,
			})
		}
	}
	return sheet.CSV(strings.Fields("round ended room game mode map finished name guest bot team place points kills deaths won left_early"), rows)
}
