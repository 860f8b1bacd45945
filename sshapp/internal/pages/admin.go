package pages

import (
	"fmt"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var nodesKey, tablesKey = ui.Bind("n", "nodes", "n"), ui.Bind("Tab", "", "tab", "t")

// admin is the live view of the whole server. Tab moves between its two tables.
type admin struct {
	env     *Env
	rooms   ui.Table[room.Info]
	players ui.Table[stats.Connection]
	// nodes takes the place of the rooms, in a cluster.
	nodes      ui.Table[stats.Node]
	showsNodes bool
	sample     serverSample
	traffic    float64 // bytes a second
}

type serverSample struct {
	refused bool
	at      time.Time
	rooms   []room.Info
	players []stats.Connection
	nodes   []stats.Node
	sent    int64
	health  error
}

// Admin returns the live view of the whole server.
func Admin(env *Env) tea.Model {
	return &admin{
		env: env, nodes: nodeTable,
		rooms: ui.Table[room.Info]{
			Columns: canvas.Columns{20, 8, 9, -7, -5, -8, -8},
			Titles:  []any{"room", "game", "phase", "players", "watch", "tick", "late"},
			Cells: func(r room.Info) []any {
				return []any{r.Name, r.Game.Name, r.Phase, seatsTaken(r), r.Watchers, microseconds(r.TickTook), microseconds(r.TickLate)}
			},
		},
		players: ui.Table[stats.Connection]{
			Columns: canvas.Columns{16, 3, 15, 13, -5, -6, -7},
			Titles:  []any{"player", "via", "address", "room", "ms", "online", "sent"},
			Cells: func(c stats.Connection) []any {
				online := fmt.Sprintf("%d min", time.Since(c.Since)/time.Minute)
				return []any{room.Person{Name: c.Name, Bot: c.Bot}.Label(), c.Via, c.Address, c.Room, c.LatencyMS, online, humanize.Bytes(uint64(c.BytesSent))}
			},
			Blurred: true,
		},
	}
}

func (a *admin) addNodeColumns() {
	addNodes(&a.rooms, canvas.Columns{14, 6, 9, -7, -5, -7, -7, 9}, func(r room.Info) string { return r.Node })
	addNodes(&a.players, canvas.Columns{12, 3, 15, 9, -3, -6, -7, 9}, func(c stats.Connection) string { return c.Node })
}

// addNodes gives a table one more column.
func addNodes[T any](table *ui.Table[T], columns canvas.Columns, node func(T) string) {
	cells := table.Cells
	table.Columns, table.Titles = columns, append(table.Titles, "node")
	table.Cells = func(row T) []any { return append(cells(row), node(row)) }
}

var nodeTable = ui.Table[stats.Node]{
	Columns: canvas.Columns{14, 11, 9, 8, -9, -5, 8},
	Titles:  []any{"node", "role", "region", "version", "connected", "rooms", "state"},
	Cells: func(n stats.Node) []any {
		return []any{n.Name, n.Role, n.Region, n.Version, n.Connections, n.Rooms, n.State}
	},
	Marks: func(n stats.Node) bool { return n.State != "ok" },
}

func microseconds(d time.Duration) string { return fmt.Sprintf("%d µs", d.Microseconds()) }

func (e *Env) sampleServer() tea.Msg {
	if !e.Visit.Admin() {
		return serverSample{refused: true}
	}
	a := e.Visit.Arcade
	census := a.Reports.Census(e.Ctx)
	return serverSample{at: time.Now(), rooms: a.Hub.Rooms(), players: census.Connections, nodes: census.Nodes, sent: census.BytesSent, health: a.Health()}
}

// keepPlace is SetRows for a table whose cursor only scrolls, and so may stay where its row was.
func keepPlace[T any](table *ui.Table[T], rows []T, key func(T) string) {
	was := table.Cursor
	table.SetRows(rows, key)
	if table.Cursor < 0 {
		table.Cursor = max(0, min(was, ui.Cursor(len(rows)-1)))
	}
}

// sameNode reports whether two counts of bytes can be compared.
func sameNode(a, b stats.Node) bool { return a.ID == b.ID && a.State == b.State }

func (a *admin) Init() tea.Cmd { return a.env.sampleServer }

func (a *admin) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if sample, ok := msg.(serverSample); ok {
		if last := a.sample; !last.at.IsZero() && sample.at.After(last.at) && slices.EqualFunc(last.nodes, sample.nodes, sameNode) {
			a.traffic = float64(sample.sent-last.sent) / sample.at.Sub(last.at).Seconds()
		}
		if len(a.sample.nodes) == 0 && len(sample.nodes) > 0 {
			a.addNodeColumns()
		}
		a.sample = sample
		keepPlace(&a.rooms, sample.rooms, func(r room.Info) string { return r.Name })
		keepPlace(&a.players, sample.players, func(c stats.Connection) string { return c.Name + c.Since.String() })
		keepPlace(&a.nodes, sample.nodes, func(n stats.Node) string { return n.Name })
		return a, ui.After(refreshInterval, a.env.sampleServer)
	}
	switch {
	case ui.Pressed(msg, ui.Back):
		return a, ui.Close(nil)
	case ui.Pressed(msg, tablesKey):
		a.rooms.Blurred, a.players.Blurred = a.players.Blurred, a.rooms.Blurred
	case ui.Pressed(msg, nodesKey) && len(a.nodes.Rows) > 0:
		a.showsNodes = !a.showsNodes
	case a.players.Blurred && a.showsNodes:
		a.nodes.Update(msg)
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
	upper, help := a.rooms.View(e.BodyWidth(), (rows-4)/3), []key.Binding{ui.For("scroll", ui.Move), ui.For("rooms or players", tablesKey)}
	a.nodes.Blurred = a.rooms.Blurred
	if a.showsNodes {
		upper = a.nodes.View(e.BodyWidth(), (rows-4)/3)
	}
	if len(a.nodes.Rows) > 0 {
		help = []key.Binding{help[0], ui.For("other table", tablesKey), ui.For(ui.If(a.showsNodes, "rooms", "nodes"), nodesKey)}
	}
	body := canvas.Lines(a.summary(), "", upper, "")
	body = canvas.Lines(body, a.players.View(e.BodyWidth(), rows-canvas.Height(body)-1))
	return tea.NewView(e.SheetOf(e.Height, "Admin", body, append(help, ui.Back, ui.Quit)...))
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
	nodes := ui.If(len(a.sample.nodes) > 0, figure("nodes", len(a.sample.nodes)), "")
	return canvas.Lines(
		figure("connected", len(a.sample.players))+figure("rooms", len(a.sample.rooms))+figure("slowest tick", microseconds(slowest))+
			figure("traffic", humanize.Bytes(uint64(a.traffic))+"/s"),
		nodes+figure("sent in all", humanize.Bytes(uint64(a.sample.sent)))+canvas.Dim.Text("  database ")+health)
}
