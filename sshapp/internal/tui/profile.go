package tui

import (
	"fmt"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/store"
)

type profile struct {
	*session
	of store.Profile
}

func (s *session) openProfile(name string) {
	p := &profile{session: s}
	err := s.unlocked(func() (err error) {
		p.of, err = s.visit.Profile(s.ctx, name)
		return err
	})
	if !s.refused(err) {
		s.open(p)
	}
}

func (p *profile) update(key string, _ tea.Msg) {
	if key == "esc" || key == "enter" {
		p.back()
	}
}

func (p *profile) draw(c canvas.Canvas, area image.Rectangle) {
	body := p.frame(c, area, "Profile", canvas.Hints("Esc", "back"))
	totals := canvas.Columns{14, -7, -7, -7, -8, -10, -8}
	rows := []string{
		"  " + canvas.Warm.Strong(p.of.Name+pick(p.of.Bot, " [bot]", "")) + canvas.Dim.Text("   joined "+p.of.Joined.UTC().Format(time.DateOnly)),
		"",
	}
	if len(p.of.Games) == 0 {
		c.Styled(body, canvas.Lines(append(rows, canvas.Dim.Text("  No matches yet."))...))
		return
	}
	rows = append(rows, totals.Head("game", "rating", "games", "wins", "kills", "of bots", "deaths"))
	for _, g := range p.of.Games {
		rows = append(rows, "  "+totals.Row(g.Game, g.Rating, g.GamesPlayed, g.Wins, g.Kills, g.BotKills, g.Deaths))
	}
	recent := canvas.Columns{12, 22, 7, -5, -5, -6, -6}
	rows = append(rows, "", recent.Head("ended (UTC)", "recent matches", "result", "score", "kills", "deaths", "rating"))
	for _, m := range p.of.Recent {
		result, tone := fmt.Sprintf("%d of %d", m.Place, m.Players), canvas.Plain
		if m.Won {
			result, tone = "won", canvas.Good
		} else if m.Left {
			result, tone = "left", canvas.Dim
		}
		change := pick(m.RatingChange == 0, "", fmt.Sprintf("%+d", m.RatingChange))
		rows = append(rows, "  "+tone.Text(recent.Row(
			m.Ended.UTC().Format("Jan _2 15:04"), m.Game+" "+m.Mode+" "+m.Map, result, m.Points, m.Kills, m.Deaths, change)))
	}
	c.Styled(body, canvas.Lines(rows...))
}
