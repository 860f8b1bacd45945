package tui

import (
	"fmt"
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// admin is the live view of the whole server. Tab moves between its two tables.
type admin struct {
	*session
	summary []string
	tables  [2]adminTable
	focus   int

	sampled   time.Time
	bytesSent int64
}

type adminTable struct {
	cursor
	rows []string
}

var (
	adminRoomColumns   = canvas.Columns{20, 8, 9, -7, -5, -8, -8}
	adminPlayerColumns = canvas.Columns{16, 3, 15, 13, -5, -6, -7}
)

func (a *admin) refresh() bool {
	summary, rooms, players := []string{canvas.Bad.Text("This screen is for this server's admins.")}, []string(nil), []string(nil)
	if a.visit.Admin() {
		infos := a.visit.Arcade.Hub.Rooms()
		rooms, players = roomRows(infos), a.playerRows()
		summary = a.summarize(infos, len(players))
	}
	changed := !slices.Equal(summary, a.summary) || !slices.Equal(rooms, a.tables[0].rows) || !slices.Equal(players, a.tables[1].rows)
	a.summary, a.tables[0].rows, a.tables[1].rows = summary, rooms, players
	return changed
}

func (a *admin) summarize(rooms []room.Info, connected int) []string {
	now, sent := time.Now(), a.visit.Arcade.BytesSent()
	rate := 0.0
	if !a.sampled.IsZero() {
		rate = float64(sent-a.bytesSent) / now.Sub(a.sampled).Seconds()
	}
	a.sampled, a.bytesSent = now, sent
	var slowest time.Duration
	for _, info := range rooms {
		slowest = max(slowest, info.TickTook)
	}
	health := canvas.Good.Text("ok")
	if err := a.visit.Arcade.Health(); err != nil {
		health = canvas.Bad.Strong(err.Error())
	}
	figure := func(label string, value any) string {
		return canvas.Dim.Text("  "+label+" ") + canvas.Bright.Strong(fmt.Sprint(value)) + " "
	}
	return []string{
		figure("connected", connected) + figure("rooms", len(rooms)) + figure("slowest tick", microseconds(slowest)) +
			figure("traffic", humanize.Bytes(uint64(rate))+"/s"),
		figure("sent in all", humanize.Bytes(uint64(sent))) + canvas.Dim.Text("  database ") + health,
	}
}

func microseconds(d time.Duration) string { return fmt.Sprintf("%d µs", d.Microseconds()) }

func roomRows(rooms []room.Info) (rows []string) {
	for _, info := range rooms {
		rows = append(rows, adminRoomColumns.Row(info.Name, info.Game.Name, info.Phase,
			fmt.Sprintf("%d/%d", info.Players, info.Seats), info.Watchers, microseconds(info.TickTook), microseconds(info.TickLate)))
	}
	return rows
}

func (a *admin) playerRows() (rows []string) {
	for _, c := range a.visit.Arcade.Reports.Connections() {
		rows = append(rows, adminPlayerColumns.Row(room.Person{Name: c.Name, Bot: c.Bot}.Label(), c.Via, c.Address, c.Room,
			c.LatencyMS, fmt.Sprintf("%.0f min", time.Since(c.Since).Truncate(time.Minute).Minutes()), humanize.Bytes(uint64(c.BytesSent))))
	}
	return rows
}

func (a *admin) update(key string, _ tea.Msg) {
	switch table := &a.tables[a.focus]; key {
	case "esc":
		a.back()
	case "tab":
		a.focus = 1 - a.focus
	default:
		table.move(key, len(table.rows))
	}
}

func (a *admin) draw(c canvas.Canvas, area image.Rectangle) {
	// More rows are of use here, so the sheet takes the window's whole height.
	area.Min.Y, area.Max.Y = c.Bounds.Min.Y, c.Bounds.Max.Y
	body := a.frame(c, area, "Admin", canvas.Hints("↑↓", "scroll", "Tab", "rooms or players", "Esc", "back", "Ctrl+C", "quit"))
	heads := [...]string{
		adminRoomColumns.Head("room", "game", "phase", "players", "watch", "tick", "late"),
		adminPlayerColumns.Head("player", "via", "address", "room", "ms", "online", "sent"),
	}
	lines := slices.Clone(a.summary)
	for i, table := range a.tables {
		lines = append(lines, "", heads[i])
		space := body.Dy() - len(lines)
		first, end := table.window(len(table.rows), pick(i == 0, space/3, space))
		for row := first; row < end; row++ {
			lines = append(lines, canvas.Choice(table.rows[row], i == a.focus && row == int(table.cursor)))
		}
	}
	c.Styled(body, canvas.Lines(lines...))
}
