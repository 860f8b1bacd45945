package pages

import (
	"fmt"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plot"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

var (
	replaysKey = ui.Bind("v", "replays", "v")
	nextChart  = ui.Bind("←→", "charts", append([]string{"tab"}, ui.Right.Keys()...)...)
)

type profile struct {
	env     *Env
	of      store.Profile
	replays []ui.Item
	// tab is 0 for the record, and then each game's charts.
	tab  int
	text *ui.Text
}

// openProfile stays on the page that asked, if there is no such player.
func (e *Env) openProfile(name string) tea.Cmd {
	return func() tea.Msg {
		of, err := request.Profile.Ask(e.Ctx, e.Visit, name)
		if err != nil {
			return err
		}
		p := &profile{env: e, of: of, replays: e.replaysOf(of)}
		p.text = ui.NewText(p.body)
		return ui.Open(p)()
	}
}

func (e *Env) replaysOf(of store.Profile) (items []ui.Item) {
	for _, m := range of.Recent {
		if m.Replay != "" {
			item := ui.Does(fmt.Sprintf("%s  %s %s", m.Ended.UTC().Format("Jan _2 15:04"), m.Game, m.Mode), e.WatchReplay(m.Replay))
			item.Help = fmt.Sprintf("%-7s %s", stats.Outcome(m), m.Map)
			items = append(items, item)
		}
	}
	return items
}

func (p *profile) Init() tea.Cmd { return nil }

func (p *profile) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back, ui.Enter) {
		return p, ui.Close(nil)
	}
	if ui.Pressed(msg, replaysKey) && len(p.replays) > 0 {
		return p, p.env.Offer("Replays", "Choose a round to watch again.", p.replays...)
	}
	if ui.Pressed(msg, p.reportKey()) {
		return p, p.env.report(p.of.Name)
	}
	if step := ui.Step(msg, ui.Left, nextChart); step != 0 {
		tabs := 1 + len(p.of.Games)
		p.tab = (p.tab + tabs + step) % tabs
		p.text = ui.NewText(p.body)
		return p, nil
	}
	p.text.Update(msg, p.env.BodyWidth(), p.rows())
	return p, nil
}

func (p *profile) reportKey() key.Binding {
	binding := reportKey
	binding.SetEnabled(p.of.Name != p.env.Visit.Person().Name)
	return binding
}

func (p *profile) body(int) string {
	if p.tab == 0 && p.env.Narrow() && len(p.of.Games) > 0 {
		return p.env.Fold(listProfile(p.of))
	}
	if p.tab == 0 {
		return describeProfile(p.of)
	}
	return drawCharts(p.of.Games[p.tab-1], ui.If(p.env.Look.ASCII, plot.ASCII, plot.Blocks), p.env.Narrow())
}

// rows leaves room for the heading.
func (p *profile) rows() int { return p.env.Rows() - canvas.Height(p.heading()) }

func (p *profile) heading() string {
	tabs := []string{"record"}
	for _, g := range p.of.Games {
		tabs = append(tabs, g.Game+ui.If(p.env.Narrow(), "", " charts"))
	}
	name := "  " + canvas.Warm.Strong(p.of.Name+ui.If(p.of.Bot, " [bot]", "")) + canvas.Dim.Text("   joined "+p.of.Joined.UTC().Format(time.DateOnly))
	return canvas.Squeeze(p.env.Fold(canvas.Lines(name, ui.If(len(tabs) > 1, " "+ui.Tabs(p.tab, tabs...), ""), "")), p.env.Rows()-10)
}

func (p *profile) View() tea.View {
	scroll := ui.For("scroll", ui.Move)
	_, long := p.text.Overflows(p.env.BodyWidth(), p.rows())
	scroll.SetEnabled(long)
	replays := replaysKey
	replays.SetEnabled(len(p.replays) > 0)
	charts := nextChart
	charts.SetEnabled(len(p.of.Games) > 0)
	body := canvas.Lines(p.heading(), p.text.View(p.env.BodyWidth(), p.rows()))
	return p.env.Sheet("Profile", body, charts, scroll, replays, p.reportKey(), ui.Back)
}

func describeProfile(of store.Profile) string {
	if len(of.Games) == 0 {
		return canvas.Dim.Text("  No matches yet.")
	}
	totals := canvas.Columns{12, -7, -6, -6, -7, -8, -7, -8}
	rows := []string{totals.Head("game", "rating", "games", "wins", "kills", "of bots", "deaths", "to bots")}
	for _, g := range of.Games {
		rows = append(rows, "  "+totals.Row(g.Game, g.Rating, g.GamesPlayed, g.Wins, g.Kills, g.BotKills, g.Deaths, g.BotDeaths))
	}
	recent := canvas.Columns{12, 22, 7, -5, -5, -6, -6}
	rows = append(rows, "", recent.Head("ended (UTC)", "recent matches", "result", "score", "kills", "deaths", "rating"))
	for _, m := range of.Recent {
		tone := ui.If(m.Won, canvas.Good, ui.If(m.Left, canvas.Dim, canvas.Plain))
		rows = append(rows, "  "+tone.Text(recent.Row(
			m.Ended.UTC().Format("Jan _2 15:04"), m.Game+" "+m.Mode+" "+m.Map, stats.Outcome(m),
			m.Points, m.Kills, m.Deaths, stats.RatingChange(m))))
	}
	return canvas.Lines(rows...)
}

// listProfile is describeProfile for a narrow window, where each row of a table becomes a paragraph.
func listProfile(of store.Profile) string {
	figure := func(label string, value any) string { return "  " + canvas.Dim.Text(label+" ") + fmt.Sprint(value) }
	var rows []string
	for _, g := range of.Games {
		rows = append(rows, canvas.Accent.Strong(g.Game), figure("rating", g.Rating)+figure("games", g.GamesPlayed)+figure("wins", g.Wins),
			figure("kills", g.Kills)+figure("of bots", g.BotKills), figure("deaths", g.Deaths)+figure("to bots", g.BotDeaths))
	}
	rows = append(rows, "", canvas.Accent.Strong("recent matches")+canvas.Dim.Text(" (UTC)"))
	for _, m := range of.Recent {
		tone := ui.If(m.Won, canvas.Good, ui.If(m.Left, canvas.Dim, canvas.Plain))
		rows = append(rows, tone.Text(m.Ended.UTC().Format("Jan _2 15:04 ")+m.Game+" "+m.Mode+" "+m.Map),
			"  "+tone.Text(stats.Outcome(m)+" "+stats.RatingChange(m))+figure("score", m.Points)+figure("k/d", fmt.Sprint(m.Kills, "/", m.Deaths)))
	}
	return canvas.Lines(rows...)
}
