package pages

import (
	"fmt"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

// An adminList is one table of the admin screen. Its verb says what Enter does.
type adminList struct {
	letter, name, verb, empty string
	rows                      interface {
		fill(serverSample)
		count() int
		move(tea.Msg)
		choose() tea.Cmd
		view(width, rows int) string
	}
}

func (l adminList) key() key.Binding { return ui.Bind(l.letter, l.name, l.letter) }

type adminRows[T any] struct {
	ui.Table[T]
	from func(serverSample) []T
	id   func(T) string
	// act may be nil. It must say what it acts on and ask, since the cursor stays where a row has gone.
	act func(T) tea.Cmd
}

func (r *adminRows[T]) fill(s serverSample)         { keepPlace(&r.Table, r.from(s), r.id) }
func (r *adminRows[T]) count() int                  { return len(r.Rows) }
func (r *adminRows[T]) move(msg tea.Msg)            { r.Update(msg) }
func (r *adminRows[T]) view(width, rows int) string { return r.View(width, rows) }

func (r *adminRows[T]) choose() tea.Cmd {
	if row, chosen := r.Chosen(); chosen && r.act != nil {
		return r.act(row)
	}
	return nil
}

// addNodes gives a table one more column, which is the first to be spared.
func (r *adminRows[T]) addNodes(columns canvas.Columns, node func(T) string) {
	cells := r.Cells
	r.Columns, r.Titles, r.Spare = columns, append(r.Titles, "node"), append([]int{len(columns) - 1}, r.Spare...)
	r.Cells = func(row T) []any { return append(cells(row), node(row)) }
}

func (e *Env) adminLists(cluster bool) []adminList {
	players, rooms := e.playerRows(), e.roomRows()
	lists := []adminList{
		{"p", "players", "act", "Nobody is connected.", players},
		{"r", "reports", "read", "No report is open.", e.reportRows()},
		{"c", "chat", "act", "Nothing has been said lately.", e.chatRows()},
		{"b", "bans", "lift", "Nobody is banned or muted.", e.banRows()},
		{"o", "rooms", "watch", "No room is open.", rooms},
	}
	if !cluster {
		return lists
	}
	rooms.addNodes(canvas.Columns{14, 6, 9, -7, -5, -7, -7, 9}, func(r room.Info) string { return r.Node })
	players.addNodes(canvas.Columns{12, 3, 15, 9, -3, -6, -7, 9}, func(c stats.Connection) string { return c.Node })
	return append(lists, adminList{"n", "nodes", "", "", nodeRows()})
}

func (e *Env) playerRows() *adminRows[stats.Connection] {
	return &adminRows[stats.Connection]{
		Table: ui.Table[stats.Connection]{
			Columns: canvas.Columns{16, 3, 15, 13, -5, -6, -7}, Spare: []int{6, 5, 4, 1, 2},
			Titles: []any{"player", "via", "address", "room", "ms", "online", "sent"},
			Cells: func(c stats.Connection) []any {
				online := fmt.Sprintf("%d min", time.Since(c.Since)/time.Minute)
				return []any{room.Person{Name: c.Name, Bot: c.Bot}.Label(), c.Via, c.Address, c.Room, c.LatencyMS, online, humanize.Bytes(uint64(c.BytesSent))}
			},
		},
		from: func(s serverSample) []stats.Connection { return s.census.Connections },
		id:   func(c stats.Connection) string { return c.Name + c.Since.String() },
		act: func(c stats.Connection) tea.Cmd {
			return e.offerActions(c.Name, c.Guest, store.Reach{Address: c.Address}, "From "+c.Address+".")
		},
	}
}

func (e *Env) reportRows() *adminRows[store.Report] {
	return &adminRows[store.Report]{
		Table: ui.Table[store.Report]{
			Columns: canvas.Columns{11, 18, 13, 26}, Spare: []int{0, 2},
			Titles: []any{"time (UTC)", "about", "from", "reason"},
			Cells: func(r store.Report) []any {
				return []any{request.Clock(r.Time), request.Reported(r), r.Reporter, r.Reason}
			},
		},
		from: func(s serverSample) []store.Report { return s.reports },
		id:   func(r store.Report) string { return fmt.Sprint(r.ID) },
		act:  func(r store.Report) tea.Cmd { return ui.Open(&reportPage{env: e, number: fmt.Sprint(r.ID)}) },
	}
}

func (e *Env) chatRows() *adminRows[store.ChatLine] {
	return &adminRows[store.ChatLine]{
		Table: ui.Table[store.ChatLine]{
			Columns: canvas.Columns{11, 9, 13, 35}, Spare: []int{0, 1},
			Titles: []any{"time (UTC)", "where", "name", "newest first"},
			Cells:  func(l store.ChatLine) []any { return []any{request.Clock(l.Time), request.SaidIn(l), l.Name, l.Text} },
		},
		from: func(s serverSample) []store.ChatLine { return s.chat },
		id:   func(l store.ChatLine) string { return l.ID },
		act: func(l store.ChatLine) tea.Cmd {
			return e.offerActions(l.Name, l.Guest, l.Reach, l.Text, ui.Does("Remove this line", e.adminCommand("remove", nil, l.ID)), e.removesAllOf(l))
		},
	}
}

func (e *Env) banRows() *adminRows[store.ListedSanction] {
	return &adminRows[store.ListedSanction]{
		Table: ui.Table[store.ListedSanction]{
			Columns: canvas.Columns{4, 28, 16, 20}, Spare: []int{3, 2},
			Titles: []any{"kind", "who", "until (UTC)", "reason"},
			Cells: func(s store.ListedSanction) []any {
				whom, until := request.Sanctioned(s)
				return []any{s.Kind, whom, until, s.Reason}
			},
		},
		from: func(s serverSample) []store.ListedSanction { return s.bans },
		id:   func(s store.ListedSanction) string { return s.Kind + s.Target },
		act:  e.offerToLift,
	}
}

func (e *Env) roomRows() *adminRows[room.Info] {
	return &adminRows[room.Info]{
		Table: ui.Table[room.Info]{
			Columns: canvas.Columns{20, 8, 9, -7, -5, -8, -8}, Spare: []int{6, 5, 4, 1, 2},
			Titles: []any{"room", "game", "phase", "players", "watch", "tick", "late"},
			Cells: func(r room.Info) []any {
				return []any{r.Name, r.Game.Name, r.Phase, seatsTaken(r), r.Watchers, microseconds(r.TickTook), microseconds(r.TickLate)}
			},
		},
		from: func(s serverSample) []room.Info { return s.rooms },
		id:   func(r room.Info) string { return r.Name },
		act: func(r room.Info) tea.Cmd {
			watching := room.Request{Room: r.Name, Options: spec.Options{Game: r.Game.Name}, Watch: true}
			return e.Offer("Room "+r.Name, "Its players will see that you are there.", e.joins("Watch it", "", watching))
		},
	}
}

func nodeRows() *adminRows[stats.Node] {
	return &adminRows[stats.Node]{
		Table: ui.Table[stats.Node]{
			Columns: canvas.Columns{14, 11, 9, 8, -9, -5, 8}, Spare: []int{3, 2, 5, 4, 1},
			Titles: []any{"node", "role", "region", "version", "connected", "rooms", "state"},
			Cells: func(n stats.Node) []any {
				return []any{n.Name, n.Role, n.Region, n.Version, n.Connections, n.Rooms, n.State}
			},
			Marks: func(n stats.Node) bool { return n.State != "ok" },
		},
		from: func(s serverSample) []stats.Node { return s.census.Nodes },
		id:   func(n stats.Node) string { return n.Name },
	}
}
