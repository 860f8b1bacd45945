package tui

import (
	"fmt"
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// The lobby lists the public rooms and who is online, above the lobby's chat.
type lobby struct {
	*session
	cursor
	rooms    []listedRoom
	online   []room.Person
	chat     *chatEntry
	scrolled int // lines of chat scrolled back
}

type listedRoom struct{ name, game, row string }

var roomColumns = canvas.Columns{12, 8, 7, 7, 5, 8}

func (l *lobby) refresh() bool {
	public, online, err := l.visit.Lobby()
	if err != nil {
		return false // the next refresh will do
	}
	var rooms []listedRoom
	for _, info := range public {
		state := pick(info.Phase == room.Playing, canvas.Clock(info.TimeLeft), string(info.Phase))
		row := roomColumns.Row(info.Name, info.Game.Name, info.Mode.Name, fmt.Sprintf("%d/%d", info.Players, info.Seats), info.Watchers, state)
		rooms = append(rooms, listedRoom{info.Name, info.Game.Name, row})
	}
	changed := !slices.Equal(rooms, l.rooms) || !slices.Equal(online, l.online)
	// The cursor stays on its room while the order changes.
	if chosen, ok := l.chosenRoom(); ok {
		l.cursor = cursor(len(l.actions()) + slices.IndexFunc(rooms, func(r listedRoom) bool { return r.name == chosen.name }))
	}
	l.rooms, l.online = rooms, online
	return changed
}

// actions come before the rooms in the list.
func (l *lobby) actions() (items []item) {
	items = append(items, item{label: "Say something", choose: func() { l.startChat("") }})
	for _, game := range l.games() {
		items = append(items, item{label: "Quick match: " + game.Name, choose: func() { l.join(room.Request{Game: game.Name}) }})
	}
	return append(items, item{label: "Private room", choose: l.openPrivateRoom})
}

func (l *lobby) chosenRoom() (listedRoom, bool) {
	if index := int(l.cursor) - len(l.actions()); index >= 0 && index < len(l.rooms) {
		return l.rooms[index], true
	}
	return listedRoom{}, false
}

func (l *lobby) startChat(text string) {
	l.chat, l.scrolled = l.newChatEntry([]room.Channel{room.LobbyChat}, text), 0
}

func (l *lobby) update(key string, msg tea.Msg) {
	actions := l.actions()
	chosen, onRoom := l.chosenRoom()
	switch {
	case key == "pgup" || key == "pgdown":
		l.scrolled = l.scroll(l.scrolled, key)
	case l.chat != nil:
		if chat := l.chat; chat.update(key, msg) {
			l.chat = nil
		}
	case key == "esc":
		l.back()
	case key == "t" || key == "/":
		l.startChat(pick(key == "/", "/", ""))
	case l.move(key, len(actions)+len(l.rooms)):
	case onRoom && (key == "enter" || key == "v"):
		l.join(room.Request{Game: chosen.game, Room: chosen.name, Watch: key == "v"})
	case key == "enter":
		actions[l.cursor].choose()
	}
}

func (l *lobby) draw(c canvas.Canvas, area image.Rectangle) {
	hints := canvas.Hints("↑↓", "move", "Enter", "choose", l.layout.Label("v"), "watch room", l.layout.Label("t"), "chat", "PgUp", "earlier", "Esc", "back")
	if l.chat != nil {
		hints = canvas.Hints("Enter", "send", "/help", "commands", "Esc", "cancel")
	}
	body := l.frame(c, area, "Lobby", hints)
	upper, lower := body, body
	upper.Max.Y = body.Min.Y + 12
	lower.Min.Y = upper.Max.Y + 1
	list, people := split(upper, 57)
	l.drawList(c, list)
	l.drawOnline(c, people)

	c.Rule(area.Min.X+1, area.Max.X-1, upper.Max.Y)
	c.Write(area.Min.X, upper.Max.Y, canvas.Edge.Span("├─"), canvas.Accent.Bold(" Chat "))
	c.Write(area.Max.X-1, upper.Max.Y, canvas.Edge.Span("┤"))
	if l.chat != nil {
		lower.Max.Y--
		c.Styled(image.Rect(lower.Min.X, lower.Max.Y, lower.Max.X, lower.Max.Y+1), l.chat.view(lower.Dx()))
	}
	l.log.Draw(c, lower, l.log.All(l.scrolled))
}

func (l *lobby) drawList(c canvas.Canvas, area image.Rectangle) {
	var rows []string
	actions := l.actions()
	for i, action := range actions {
		rows = append(rows, canvas.Choice(canvas.Pad(action.label, 52), i == int(l.cursor)))
	}
	rows = append(rows, "", roomColumns.Head("room", "game", "mode", "players", "watch", "time"))
	first, end := (l.cursor - cursor(len(actions))).window(len(l.rooms), max(1, area.Dy()-len(rows)))
	for i := first; i < end; i++ {
		rows = append(rows, canvas.Choice(l.rooms[i].row, len(actions)+i == int(l.cursor)))
	}
	if len(l.rooms) == 0 {
		rows = append(rows, canvas.Dim.Text("  None yet. A quick match opens one, with bots."))
	}
	c.Styled(area, canvas.Lines(rows...))
}

func (l *lobby) drawOnline(c canvas.Canvas, area image.Rectangle) {
	c.Write(area.Min.X, area.Min.Y, canvas.Good.Bold(fmt.Sprintf("%d online", len(l.online))))
	shown := l.online[:min(len(l.online), area.Dy()-2)]
	for i, person := range shown {
		c.Write(area.Min.X, area.Min.Y+1+i, canvas.Plain.Span(screen.Shorten(person.Label(), area.Dx()+2)))
	}
	if more := len(l.online) - len(shown); more > 0 {
		c.Write(area.Min.X, area.Min.Y+1+len(shown), canvas.Dim.Span(fmt.Sprintf("and %d more", more)))
	}
}
