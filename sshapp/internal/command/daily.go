package command

import (
	"context"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/store"
)

func daily(ctx context.Context, r request) (answer, error) {
	day, err := stats.ParseDay(strings.ToLower(r.options["day"]))
	if err != nil {
		return answer{}, err
	}
	board, err := r.arcade.Reports.Daily(ctx, store.DailyQuery{
		Game: strings.ToLower(r.arg(0)), Mode: strings.ToLower(r.options["mode"]), Day: day, Bots: r.has("bots"), Player: r.caller.Account.Name,
	})
	if err != nil {
		return answer{}, err
	}
	title := fmt.Sprintf("%s %s, %s UTC", board.Game, board.Mode, board.Day)
	if board.Bots {
		title += ", bots"
	}
	table := heading("#", "NAME", "POINTS", "REACHED", "PLAYERS")
	for _, run := range stats.DailyRows(board) {
		table.add(run.Rank, run.Name, run.Points, run.Detail, run.Company)
	}
	play := r.arcade.Address.SSHCommand(r.caller.Arrival, board.Game+" --mode "+board.Mode)
	return answer{title + "\n" + table.or("Nobody is on this board.") + "To play today's: " + play + "\n", board}, nil
}
