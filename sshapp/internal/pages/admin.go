package pages

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

var messageKey = ui.Bind("m", "message", "m")

// admin is the live view of the whole server. It shows one list at a time, and acts on the row that is chosen.
type admin struct {
	env    *Env
	lists  []adminList
	shown  int
	sample serverSample
	// round tells the answers for the shown list from those that were asked for before it was.
	round   int
	traffic float64 // bytes a second
}

type serverSample struct {
	round int
	// listed is false until the shown list has come. err says why it cannot.
	listed  bool
	err     error
	at      time.Time
	rooms   []room.Info
	census  stats.Census
	health  error
	reports []store.Report
	chat    []store.ChatLine
	bans    []store.ListedSanction
}

// Admin returns the live view of the whole server.
func Admin(env *Env) tea.Model { return &admin{env: env, lists: env.adminLists(false)} }

func (a *admin) Init() tea.Cmd {
	a.round++
	return a.sampleAfter(0)
}

func (a *admin) Waits(k ui.Key) bool { return !a.sample.listed && ui.Pressed(k, ui.Choose, ui.Move) }

// sampleAfter reads the chat and the bans only while they are shown.
func (a *admin) sampleAfter(delay time.Duration) tea.Cmd {
	e, round, shown := a.env, a.round, a.lists[a.shown].name
	return ui.After(delay, func() tea.Msg {
		s := serverSample{round: round, listed: true}
		var err error
		s.reports, err = request.AskAsAdmin[[]store.Report](e.Ctx, e.Visit, "reports list", nil, nil)
		if !e.Visit.Admin() {
			return serverSample{round: round, listed: true, err: err}
		}
		switch shown {
		case "reports":
			s.err = err
		case "chat":
			s.chat, s.err = request.AskAsAdmin[[]store.ChatLine](e.Ctx, e.Visit, "chat", nil, nil)
			slices.Reverse(s.chat)
		case "bans":
			s.bans, s.err = request.AskAsAdmin[[]store.ListedSanction](e.Ctx, e.Visit, "bans", nil, nil)
		}
		server := e.Visit.Arcade
		s.census, s.rooms, s.health, s.at = server.Reports.Census(e.Ctx), server.Hub.Rooms(), server.Health(), time.Now()
		return s
	})
}

// sameNode reports whether two counts of bytes can be compared.
func sameNode(a, b stats.Node) bool { return a.ID == b.ID && a.State == b.State }

func (a *admin) take(sample serverSample) {
	last := a.sample
	if !last.at.IsZero() && sample.at.After(last.at) && slices.EqualFunc(last.census.Nodes, sample.census.Nodes, sameNode) {
		a.traffic = float64(sample.census.BytesSent-last.census.BytesSent) / sample.at.Sub(last.at).Seconds()
	}
	if len(sample.census.Nodes) > 0 && a.lists[len(a.lists)-1].name != "nodes" {
		a.lists = a.env.adminLists(true)
	}
	a.sample = sample
	a.lists[a.shown].rows.fill(sample)
}

func (a *admin) show(list int) tea.Cmd {
	a.shown, a.sample.listed = list, false
	return a.Init()
}

func (a *admin) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if sample, ok := msg.(serverSample); ok && sample.round == a.round {
		a.take(sample)
		return a, a.sampleAfter(refreshInterval)
	}
	if i := slices.IndexFunc(a.lists, func(l adminList) bool { return ui.Pressed(msg, l.key()) }); i >= 0 {
		return a, a.show(i)
	}
	switch {
	case ui.Pressed(msg, ui.Back):
		return a, ui.Close(nil)
	case ui.Pressed(msg, ui.Left):
		return a, a.show(ui.Cycle(a.shown, -1, len(a.lists)))
	case ui.Pressed(msg, ui.Choose):
		return a, a.lists[a.shown].rows.choose()
	case ui.Pressed(msg, ui.Right, ui.Tab):
		return a, a.show(ui.Cycle(a.shown, 1, len(a.lists)))
	case ui.Pressed(msg, messageKey):
		return a, a.env.offerMessages()
	}
	a.lists[a.shown].rows.move(msg)
	return a, nil
}

// View takes the window's whole height, since more rows are of use here.
func (a *admin) View() tea.View {
	e, list := a.env, a.lists[a.shown]
	head := e.Fold(a.tabs())
	if list.name == "players" && !a.sample.at.IsZero() {
		head = canvas.Lines(head, ui.If(e.Short(), "", "\n")+e.Fold(a.summary()))
	}
	head += ui.If(e.Short(), "", "\n")
	var body string
	switch {
	case !a.sample.listed:
		body = canvas.Dim.Text("  Loading…")
	case a.sample.err != nil:
		body = canvas.Bad.Wrap(a.sample.err.Error(), e.BodyWidth())
	case list.rows.count() == 0:
		body = canvas.Dim.Text("  " + list.empty)
	default:
		body = list.rows.view(e.BodyWidth(), e.RowsIn(e.Height)-canvas.Height(head)-1)
	}
	act := ui.For(list.verb, ui.Enter)
	act.SetEnabled(list.verb != "")
	help := []key.Binding{ui.Move, act, messageKey, ui.Back}
	return tea.NewView(e.SheetOf(e.Height, "Admin", canvas.Lines(head, body), help...))
}

// tabs names each list after its key.
func (a *admin) tabs() string {
	var tabs []string
	for i, list := range a.lists {
		binding := list.key()
		if open := len(a.sample.reports); list.name == "reports" && open > 0 {
			binding = ui.For(fmt.Sprintf("reports(%d)", open), binding)
		}
		if i == a.shown {
			tabs = append(tabs, canvas.Accent.Strong("["+binding.Help().Desc+"]"))
		} else {
			tabs = append(tabs, a.env.Help(binding))
		}
	}
	return strings.Join(tabs, "  ")
}

func microseconds(d time.Duration) string { return fmt.Sprintf("%d µs", d.Microseconds()) }

func (a *admin) summary() string {
	s := a.sample
	var slowest time.Duration
	for _, info := range s.rooms {
		slowest = max(slowest, info.TickTook)
	}
	health := canvas.Dim.Text("database ") + canvas.Good.Text("ok")
	if s.health != nil {
		health = canvas.Bad.Strong(s.health.Error())
	}
	figure := func(label string, value any) string {
		return canvas.Dim.Text(label+" ") + canvas.Bright.Strong(fmt.Sprint(value)) + "  "
	}
	counts := figure("connected", len(s.census.Connections)) + figure("rooms", len(s.rooms))
	if a.env.Narrow() {
		return counts + health
	}
	return canvas.Lines(
		"  "+counts+figure("slowest tick", microseconds(slowest))+figure("traffic", humanize.Bytes(uint64(a.traffic))+"/s"),
		"  "+ui.If(len(s.census.Nodes) > 0, figure("nodes", len(s.census.Nodes)), "")+figure("sent in all", humanize.Bytes(uint64(s.census.BytesSent)))+health)
}
