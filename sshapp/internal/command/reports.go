package command

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

func top(ctx context.Context, r request) (answer, error) {
	board := store.Board{Game: cmp.Or(strings.ToLower(r.arg(0)), r.arcade.Hub.Games()[0].Name), Week: r.has("week"), Bots: r.has("bots")}
	standings, err := r.arcade.Reports.Leaderboard(ctx, board)
	if err != nil {
		return answer{}, err
	}
	title := board.Game + ", all time"
	if board.Week {
		title = board.Game + ", this week"
	}
	if board.Bots {
		title += ", bots"
	}
	table := heading("#", "NAME", "RATING", "GAMES", "WINS", "KILLS", "DEATHS", "RATED")
	for _, s := range standings {
		table.add(s.Rank, s.Name, s.Rating, s.GamesPlayed, s.Wins, s.Kills, s.Deaths, map[bool]string{true: "yes", false: "no"}[s.Rated])
	}
	return answer{title + "\n" + table.or("Nobody is on this board yet."), standings}, nil
}

func playerStats(ctx context.Context, r request) (answer, error) {
	name := cmp.Or(r.arg(0), r.caller.Account.Name)
	if name == "" {
		return answer{}, refusal.New("guest", "You have no account yet: play once with an SSH key to get one. For someone else's record: stats NAME")
	}
	profile, err := r.arcade.Reports.Profile(ctx, name, r.caller.Account.ID)
	if refusal.Code(err) == "not_found" {
		return answer{}, refusal.New("not_found", "There is no player named %.32q.", name)
	}
	if err != nil {
		return answer{}, err
	}
	const day, minute = "2006-01-02", "2006-01-02 15:04"
	text := fmt.Sprintf("%s, joined %s, last seen %s UTC\n\n", room.Person{Name: profile.Name, Bot: profile.Bot}.Label(),
		profile.Joined.UTC().Format(day), profile.LastSeen.UTC().Format(minute))
	games := heading("GAME", "RATING", "GAMES", "WINS", "KILLS", "OF BOTS", "DEATHS")
	for _, g := range profile.Games {
		games.add(g.Game, g.Rating, g.GamesPlayed, g.Wins, g.Kills, g.BotKills, g.Deaths)
	}
	recent := heading("ENDED (UTC)", "GAME", "MODE", "RESULT", "POINTS", "KILLS", "DEATHS", "RATING")
	for _, m := range profile.Recent {
		recent.add(m.Ended.UTC().Format(minute), m.Game, m.Mode, stats.Outcome(m), m.Points, m.Kills, m.Deaths, cmp.Or(stats.RatingChange(m), "-"))
	}
	return answer{text + games.or("No games yet.") + "\n" + recent.or("No recent rounds."), profile}, nil
}

func rooms(_ context.Context, r request) (answer, error) {
	open := r.arcade.Reports.Rooms()
	table := heading("ROOM", "GAME", "MODE", "MAP", "PLAYERS", "WATCHING", "PHASE", "LEFT")
	for _, each := range open {
		table.add(each.Name, each.Game, each.Mode, cmp.Or(each.Map, "-"), fmt.Sprintf("%d/%d", each.Players, each.Seats),
			each.Watchers, each.Phase, fmt.Sprintf("%d:%02d", each.SecondsLeft/60, each.SecondsLeft%60))
	}
	opener := r.arcade.Address.SSHCommand(r.caller.Arrival, r.arcade.Hub.Games()[0].Name)
	return answer{table.or("No public room is open. To start one: " + opener), open}, nil
}
