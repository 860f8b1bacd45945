package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

var closeReportKey = ui.Bind("c", "close it", "c")

// closeReport is the admin's yes.
type closeReport struct{}

// reportPage shows an admin one report. It reads it again after each action.
type reportPage struct {
	env    *Env
	number string
	report store.Report
	// text is nil until the report has come.
	text *ui.Text
}

func (p *reportPage) Init() tea.Cmd {
	e, number := p.env, p.number
	return func() tea.Msg {
		report, err := request.AskAsAdmin[store.Report](e.Ctx, e.Visit, "reports show", []string{number}, nil)
		if err != nil {
			return ui.Close(ui.Reply(err))()
		}
		return report
	}
}

func (p *reportPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	e, r := p.env, p.report
	if report, ok := msg.(store.Report); ok {
		p.report, p.text = report, ui.NewText(p.body)
	}
	switch _, agreed := msg.(closeReport); {
	case agreed:
		return p, ui.Close(e.adminCommand("reports close", nil, p.number))
	case ui.Pressed(msg, ui.Back):
		return p, ui.Close(nil)
	case p.text == nil:
	case ui.Pressed(msg, closeReportKey):
		return p, e.Confirm("Report "+p.number, "Close it? Its reporter is told that it is dealt with.", ui.Does("Close it", ui.Reply(closeReport{})))
	case ui.Pressed(msg, replaysKey) && r.Replay != "":
		return p, e.WatchReplay(r.Replay)
	case ui.Pressed(msg, ui.Choose) && len(r.Lines) > 0:
		return p, e.offerActions(r.Reported, r.Guest, r.Reach, r.Reason, e.removesAllOf(r.Lines[0]))
	case ui.Pressed(msg, ui.Choose):
		return p, e.offerActions(r.Reported, r.Guest, r.Reach, r.Reason)
	default:
		p.text.Update(msg, e.BodyWidth(), e.Rows())
	}
	return p, nil
}

func (p *reportPage) body(width int) string {
	r := p.report
	lines := []string{canvas.Warm.Wrap(r.Reporter+" reports "+request.Reported(r)+": "+r.Reason, width), ""}
	var heading string
	for _, l := range r.Lines {
		if next := request.Clock(l.Time) + " UTC, " + request.SaidIn(l); next != heading {
			heading, lines = next, append(lines, canvas.Dim.Wrap(next, width))
		}
		lines = append(lines, canvas.Plain.Wrap(l.Text, width))
	}
	if len(r.Lines) == 0 {
		lines = append(lines, canvas.Dim.Wrap("They had said nothing lately.", width))
	}
	return canvas.Lines(lines...)
}

func (p *reportPage) View() tea.View {
	e, title := p.env, "Report "+p.number
	if p.text == nil {
		return e.Sheet(title, canvas.Dim.Text("  Loading…"), ui.Back)
	}
	scroll, replay := ui.For("scroll", ui.Move), ui.For("replay", replaysKey)
	_, long := p.text.Overflows(e.BodyWidth(), e.Rows())
	scroll.SetEnabled(long)
	replay.SetEnabled(p.report.Replay != "")
	return e.Sheet(title, p.text.View(e.BodyWidth(), e.Rows()), scroll, ui.For("act", ui.Enter), replay, closeReportKey, ui.Back)
}
