package pages

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/internal/reports"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// admin is the live view of the whole server. Tab moves between its two tables.
type admin struct {
	env     *Env
	rooms   ui.Table[room.Info]
	players ui.Table[reports.Connection]
	sample  serverSample
	traffic float64 // bytes a second
}

type serverSample struct {
	refused bool
	at      time.Time
	rooms   []room.Info
	players []reports.Connection
	sent    int64
	health  error
}

// Admin returns the live view of the whole server.
func Admin(env *Env) tea.Model {
	return &admin{
		env: env,
		rooms: ui.Table[room.Info]{
			Columns: canvas.Columns{20, 8, 9, -7, -5, -8, -8},
			Titles:  []any{"room", "game", "phase", "players", "watch", "tick", "late"},
			Cells: func(r room.Info) []any {
				return []any{r.Name, r.Game.Name, r.Phase, seatsTaken(r), r.Watchers, microseconds(r.TickTook), microseconds(r.TickLate)}
			},
		},
		players: ui.Table[reports.Connection]{
			Columns: canvas.Columns{16, 3, 15, 13, -5, -6, -7},
			Titles:  []any{"player", "via", "address", "room", "ms", "online", "sent"},
			Cells: func(c reports.Connection) []any {
				online := fmt.Sprintf("%d min", time.Since(c.Since)/time.Minute)
				return []any{room.Person{Name: c.Name, Bot: c.Bot}.Label(), c.Via, c.Address, c.Room, c.LatencyMS, online, humanize.Bytes(uint64(c.BytesSent))}
			},
			Blurred: true,
		},
	}
}

func microseconds(d time.Duration) string { return fmt.Sprintf("%d µs", d.Microseconds()) }

func (e *Env) sampleServer() tea.Msg {
	if !e.Visit.Admin() {
		return serverSample{refused: true}
	}
	a := e.Visit.Arcade
	return serverSample{at: time.Now(), rooms: a.Hub.Rooms(), players: a.Reports.Connections(), sent: a.BytesSent(), health: a.Health()}
}

func (a *admin) Init() tea.Cmd { return a.env.sampleServer }

func (a *admin) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if sample, ok := msg.(serverSample); ok {
		if last := a.sample; !last.at.IsZero() && sample.at.After(last.at) {
			a.traffic = float64(sample.sent-last.sent) / sample.at.Sub(last.at).Seconds()
		}
		a.sample, a.rooms.Rows, a.players.Rows = sample, sample.rooms, sample.players
		return a, ui.After(refreshInterval, a.env.sampleServer)
	}
	switch {
	case ui.Pressed(msg, ui.Back):
		return a, ui.Close(nil)
	case ui.Pressed(msg, ui.Tab):
		a.rooms.Blurred, a.players.Blurred = a.players.Blurred, a.rooms.Blurred
	case a.players.Blurred:
		a.rooms.Update(msg)
	default:
		a.players.Update(msg)
	}
	return a, nil
}

// View takes the window's whole height, since more rows are of use here.
func (a *admin) View() tea.View {
	e := a.env
	rows := e.RowsIn(e.Height)
	body := canvas.Lines(a.summary(), "", a.rooms.View((rows-4)/3), "")
	body = canvas.Lines(body, a.players.View(rows-canvas.Height(body)-1))
	return tea.NewView(e.SheetOf(e.Height, "Admin", body, ui.For("scroll", ui.Move), ui.For("rooms or players", ui.Tab), ui.Back, ui.Quit))
}

func (a *admin) summary() string {
	if a.sample.refused {
		return canvas.Bad.Text("This screen is for this server's admins.")
	}
	var slowest time.Duration
	for _, info := range a.sample.rooms {
		slowest = max(slowest, info.TickTook)
	}
	health := canvas.Good.Text("ok")
	if a.sample.health != nil {
		health = canvas.Bad.Strong(a.sample.health.Error())
	}
	figure := func(label string, value any) string {
		return canvas.Dim.Text("  "+label+" ") + canvas.Bright.Strong(fmt.Sprint(value)) + " "
	}
	return canvas.Lines(
		figure("connected", len(a.sample.players))+figure("rooms", len(a.sample.rooms))+figure("slowest tick", microseconds(slowest))+
			figure("traffic", humanize.Bytes(uint64(a.traffic))+"/s"),
		figure("sent in all", humanize.Bytes(uint64(a.sample.sent)))+canvas.Dim.Text("  database ")+health)
}
