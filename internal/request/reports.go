package request

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// The costs that the routes under /api share with the commands.
var (
	Report  = limits.Reports.Cost(1)
	Results = limits.ResultLists.Cost(1)
)

var (
	// Leaderboard returns the standings of a game.
	Leaderboard = define(Row{
		Name: "top", On: SSH | Chat, Args: list("[GAME]"), Switches: list("week bots"), Summary: "the leaderboard",
		Cost: Report, Also: "a leaderboard, a board of runs or a profile in a terminal; a report under `/api`", command: top,
	}, leaderboard)
	// Profile returns the stats of the player with a name.
	Profile = define(Row{
		Name: "stats", On: SSH | Chat, Args: list("[NAME]"), Summary: "a player's record, or your own", Cost: Report, command: playerStats,
	}, profile)
)

var reportRows = []*Row{
	Leaderboard.Row, Board.Row, recordsRow, Bests.Row, ShareRun.Row, ChooseGhost.Row, Profile.Row,
	{Name: "rooms", On: SSH | Chat, Summary: "the public rooms", Cost: Report, Large: true, command: rooms},
	{
		Name: "results", On: SSH | Chat, Args: list("NAME"), Switches: list("csv room tournament"), Summary: "the rounds of a room or tournament of yours",
		Cost: Results, Large: true, Also: "`/api/results`", command: results,
	},
}

func leaderboard(c *Call, board store.Board) ([]store.LeaderboardRow, error) {
	return c.arcade.Reports.Leaderboard(c.ctx, board)
}

func profile(c *Call, name string) (store.Profile, error) {
	if err := c.pay(limits.ProfileCharts); err != nil {
		return store.Profile{}, err
	}
	return c.arcade.Reports.Profile(c.ctx, name, c.caller.Account.ID)
}

func top(c *Call) (answer, error) {
	board := store.Board{Game: cmp.Or(strings.ToLower(c.arg(0)), c.arcade.Hub.Games()[0].Name), Week: c.has("week"), Bots: c.has("bots")}
	standings, err := leaderboard(c, board)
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

func playerStats(c *Call) (answer, error) {
	name := cmp.Or(c.arg(0), c.caller.Account.Name)
	if name == "" && c.visit != nil {
		return answer{}, refusal.New("guest", "You are a guest, so you have no record. For someone else's: /stats NAME")
	}
	if name == "" {
		return answer{}, refusal.New("guest", "You have no account yet: play once with an SSH key to get one. For someone else's record: stats NAME")
	}
	record, err := profile(c, name)
	if refusal.Code(err) == "not_found" {
		return answer{}, refusal.New("not_found", "There is no player named %.32q.", name)
	}
	if err != nil {
		return answer{}, err
	}
	const day, minute = "2006-01-02", "2006-01-02 15:04"
	text := room.Person{Name: record.Name, Bot: record.Bot}.Label() + ", joined " + record.Joined.UTC().Format(day)
	if !record.LastSeen.IsZero() {
		text += ", last seen " + record.LastSeen.UTC().Format(minute) + " UTC"
	}
	text += "\n\n"
	games := heading("GAME", "RATING", "GAMES", "WINS", "KILLS", "OF BOTS", "DEATHS", "TO BOTS")
	for _, g := range record.Games {
		games.add(g.Game, g.Rating, g.GamesPlayed, g.Wins, g.Kills, g.BotKills, g.Deaths, g.BotDeaths)
	}
	recent := heading("ENDED (UTC)", "GAME", "MODE", "RESULT", "POINTS", "KILLS", "DEATHS", "RATING")
	for _, m := range record.Recent {
		recent.add(m.Ended.UTC().Format(minute), m.Game, m.Mode, stats.Outcome(m), m.Points, m.Kills, m.Deaths, cmp.Or(stats.RatingChange(m), "-"))
	}
	text += games.or("No games yet.") + "\n" + recent.or("No recent rounds.")
	if c.visit == nil { // the chat has no room for them
		for _, g := range record.Games {
			text += charts(g)
		}
	}
	return answer{text, record}, nil
}

func rooms(c *Call) (answer, error) {
	open := c.arcade.Reports.Rooms()
	table := heading("ROOM", "GAME", "MODE", "MAP", "PLAYERS", "WATCHING", "PHASE", "LEFT")
	for _, each := range open {
		table.add(each.Name, each.Game, each.Mode, cmp.Or(each.Map, "-"), fmt.Sprintf("%d/%d", each.Players, each.Seats),
			each.Watchers, each.Phase, fmt.Sprintf("%d:%02d", each.SecondsLeft/60, each.SecondsLeft%60))
	}
	opener := c.arcade.Address.SSHCommand(c.caller.Arrival, c.arcade.Hub.Games()[0].Name)
	return answer{table.or("No public room is open. To start one: " + opener), open}, nil
}
