package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/store"
)

type leaderboard struct {
	*session
	cursor
	game       int
	week, bots bool
	standings  []store.Standing
}

func (s *session) openLeaderboard() {
	l := &leaderboard{session: s}
	s.open(l)
	l.load()
}

func (l *leaderboard) load() {
	board := store.Board{Game: l.games()[l.game].Name, Week: l.week, Bots: l.bots, Limit: 100}
	var standings []store.Standing
	l.refused(l.unlocked(func() (err error) {
		standings, err = l.visit.Leaderboard(l.ctx, board)
		return err
	}))
	l.standings, l.cursor = standings, 0
}

func (l *leaderboard) update(key string, _ tea.Msg) {
	switch {
	case key == "esc":
		l.back()
	case key == "left" || key == "right":
		l.game = cycle(l.game, sideways(key), len(l.games()))
		l.load()
	case key == "tab":
		l.week = !l.week
		l.load()
	case key == "b":
		l.bots = !l.bots
		l.load()
	case key == "enter" && len(l.standings) > 0:
		l.openProfile(l.standings[l.cursor].Name)
	default:
		l.move(key, len(l.standings))
	}
}

// tabs shows a few words, of which one is in force.
func tabs(chosen int, words ...string) (line string) {
	for i, word := range words {
		if i == chosen {
			line += canvas.Accent.Strong("[" + word + "]")
		} else {
			line += canvas.Dim.Text(" " + word + " ")
		}
	}
	return line
}

func (l *leaderboard) draw(c canvas.Canvas, area image.Rectangle) {
	body := l.frame(c, area, "Leaderboards",
		canvas.Hints("←→", "game", "Tab", "period", l.layout.Label("b"), "bots", "↑↓", "move", "Enter", "profile", "Esc", "back"))
	var games []string
	for _, game := range l.games() {
		games = append(games, game.Name)
	}
	columns := canvas.Columns{-3, 24, -7, -7, -7, -8, -8}
	rows := []string{
		" " + tabs(l.game, games...) + "    " + tabs(pick(l.week, 1, 0), "all time", "this week") + "    " + tabs(pick(l.bots, 1, 0), "people", "bots"),
		"",
		columns.Head("#", "name", "rating", "games", "wins", "kills", "deaths"),
	}
	first, end := l.window(len(l.standings), body.Dy()-len(rows)-1)
	for i := first; i < end; i++ {
		st := l.standings[i]
		row := columns.Row(st.Rank, st.Name+pick(l.bots, " [bot]", ""), st.Rating, st.GamesPlayed, st.Wins, st.Kills, st.Deaths)
		row = canvas.Choice(row, i == int(l.cursor))
		if i != int(l.cursor) && st.Name == l.member.Person().Name {
			row = canvas.Warm.Strong(row)
		}
		rows = append(rows, row)
	}
	if len(l.standings) == 0 {
		rows = append(rows, "", canvas.Dim.Text("  Nobody is on this board yet."))
	}
	c.Styled(body, canvas.Lines(rows...))
	c.Write(body.Min.X+2, body.Max.Y-1, canvas.Dim.Span("Ratings move between people in public rooms. Bot kills are left out."))
}
