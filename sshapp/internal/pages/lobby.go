package pages

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

const (
	refreshInterval = time.Second
	// The rooms and who is online take these rows, above the chat.
	upperRows, listWidth = 12, 57
)

var (
	watchKey = ui.Bind("v", "watch", "v")
	talkKey  = ui.Bind("t", "chat", "t")
)

// The lobby lists the public rooms and who is online, above the lobby's chat.
type lobby struct {
	env *Env
	// cursor runs through the actions, and then the rooms.
	cursor   ui.Cursor
	actions  []ui.Item
	sample   lobbySample
	chat     *ChatLine // nil unless the player is typing
	scrolled chatlog.Position
	// view is kept, since most refreshes bring nothing new.
	view   tea.View
	viewed lobbyLook
}

// A lobbyLook is all that the lobby's view is made from.
type lobbyLook struct {
	window ui.Window
	cursor ui.Cursor
	entry  string
	sample lobbySample
}

func (a *lobbyLook) equal(b *lobbyLook) bool {
	return a.cursor == b.cursor && a.entry == b.entry && reflect.DeepEqual(&a.window, &b.window) &&
		slices.Equal(a.sample.rooms, b.sample.rooms) && slices.Equal(a.sample.online, b.sample.online)
}

type lobbySample struct {
	rooms  []room.Info
	online []room.Person
	err    error
}

// IsLobby reports whether a page is the lobby, which shows chat and notices itself.
func IsLobby(page tea.Model) bool {
	_, ok := page.(*lobby)
	return ok
}

func newLobby(env *Env) tea.Model {
	l := &lobby{env: env}
	l.actions = []ui.Item{{Label: "Say something", Choose: func() tea.Cmd { return l.startChat(nil) }}}
	for _, game := range env.games() {
		l.actions = append(l.actions, env.joins("Quick match: "+game.Name, "", room.Request{Options: spec.Options{Game: game.Name}}))
	}
	l.actions = append(l.actions, env.opens("Private room", "", newPrivateRoom), env.opensTournaments())
	return l
}

// newLobbyChat is the lobby with the line open that a key has asked for.
func newLobbyChat(env *Env, opener ui.Key) tea.Model {
	l := newLobby(env).(*lobby)
	l.startChat(opener)
	return l
}

func (e *Env) sampleLobby() tea.Msg {
	found, err := request.ListRooms.Ask(e.Ctx, e.Visit, nil)
	return lobbySample{found.Rooms, found.Online, err}
}

// refresh waits longer in a crowd, where the server has many lobbies to draw.
func (l *lobby) refresh() tea.Cmd {
	const perPerson, slowest = 10 * time.Millisecond, 3 * time.Second
	e := l.env
	return ui.After(max(refreshInterval, min(time.Duration(len(l.sample.online))*perPerson, slowest)), func() tea.Msg {
		found, err := request.RefreshLobby.Ask(e.Ctx, e.Visit, request.None{})
		return lobbySample{found.Rooms, found.Online, err}
	})
}

func (l *lobby) startChat(opener tea.Msg) tea.Cmd {
	l.chat, l.scrolled = l.env.NewChatLine(opener, room.LobbyChat), chatlog.Position{}
	return nil
}

func (l *lobby) Init() tea.Cmd {
	l.env.Unread = 0
	return l.env.sampleLobby
}

func (l *lobby) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	chosen, onRoom := l.rooms().Chosen()
	switch sample, sampled := msg.(lobbySample); {
	case sampled && sample.err != nil: // the next one will do
		cmd = l.refresh()
	case sampled:
		l.sample, l.env.online = sample, sample.online
		if onRoom { // the cursor stays on its room while the order changes
			at := slices.IndexFunc(sample.rooms, func(r room.Info) bool { return r.Name == chosen.Name })
			l.cursor = ui.Cursor(ui.If(at < 0, 0, len(l.actions)+at))
		}
		cmd = l.refresh()
	case ui.Pressed(msg, Earlier, Later):
		l.scrolled = l.env.Scroll(l.scrolled, msg)
	case l.chat != nil:
		l.chat, cmd = l.chat.Update(msg)
	case ui.Pressed(msg, ui.Back):
		cmd = ui.Close(nil)
	case ui.Pressed(msg, talkKey, Slash):
		cmd = l.startChat(msg)
	case ui.Pressed(msg, peopleKey):
		cmd = ui.Open(People(l.env))
	case l.cursor.Move(msg, len(l.actions)+len(l.sample.rooms)):
	case onRoom && ui.Pressed(msg, ui.Enter, watchKey):
		cmd = l.env.Join(room.Request{Room: chosen.Name, Watch: ui.Pressed(msg, watchKey), Options: spec.Options{Game: chosen.Game.Name}})
	case ui.Pressed(msg, ui.Enter):
		cmd = l.actions[l.cursor].Choose()
	}
	return l, cmd
}

var roomTable = ui.Table[room.Info]{
	Columns: canvas.Columns{10, 7, 6, 7, 5, 7, 5},
	Titles:  []any{"room", "game", "mode", "players", "watch", "time", "rated"},
	Cells: func(r room.Info) []any {
		return []any{r.Name, r.Game.Name, r.Mode.Name, seatsTaken(r), r.Watchers, timeLeft(r), ui.If(r.Rated, "yes", "no")}
	},
}

// regionTable has each room's region in place of its spectators, for want of width.
var regionTable = ui.Table[room.Info]{
	Columns: canvas.Columns{9, 6, 6, 7, 7, 7, 5},
	Titles:  []any{"room", "game", "mode", "players", "region", "time", "rated"},
	Cells: func(r room.Info) []any {
		return []any{r.Name, r.Game.Name, r.Mode.Name, seatsTaken(r), r.Region, timeLeft(r), ui.If(r.Rated, "yes", "no")}
	},
}

func timeLeft(r room.Info) string {
	return ui.If(r.Phase == room.Playing && r.Options.RoundTime != 0, canvas.Clock(r.TimeLeft), string(r.Phase))
}

func seatsTaken(r room.Info) string {
	if r.Ladder {
		return spec.Count(r.Players, "bot")
	}
	return fmt.Sprintf("%d/%d", r.Players, r.Options.Seats)
}

func (l *lobby) rooms() *ui.Table[room.Info] {
	table := ui.If(slices.ContainsFunc(l.sample.rooms, func(r room.Info) bool { return r.Region != "" }), regionTable, roomTable)
	table.Rows, table.Cursor = l.sample.rooms, l.cursor-ui.Cursor(len(l.actions))
	return &table
}

// A LobbyChat is the lines that the lobby shows. Its view leaves their area blank, so
// that a new line does not have the whole page made again.
type LobbyChat struct {
	Area  image.Rectangle
	Lines chatlog.Window
	// Online is about how many people get each line.
	Online int
}

// ChatIn returns the zero value for any page but the lobby.
func ChatIn(page tea.Model) LobbyChat {
	l, ok := page.(*lobby)
	if !ok {
		return LobbyChat{}
	}
	area := image.Rect(0, 0, ui.BodyWidth, l.chatRows()).Add(image.Pt((ui.Width-ui.BodyWidth)/2, 3+upperRows))
	return LobbyChat{area, l.env.Log.Scrolled(l.scrolled), len(l.sample.online)}
}

func (l *lobby) chatRows() int { return max(0, l.env.Rows()-upperRows-ui.If(l.chat == nil, 1, 2)) }

func (l *lobby) View() tea.View {
	look := lobbyLook{window: l.env.Window, cursor: l.cursor, sample: l.sample}
	if l.chat != nil {
		look.entry = l.chat.View(ui.BodyWidth)
	}
	if l.view.Content == "" || !look.equal(&l.viewed) {
		l.view = l.render(look.entry)
	}
	l.viewed = look
	return l.view
}

func (l *lobby) render(entry string) tea.View {
	e, help := l.env, []key.Binding{ui.Move, ui.Enter, watchKey, talkKey, peopleKey, Earlier, ui.Back}
	if l.chat != nil {
		help = []key.Binding{ui.For("send", ui.Enter), Slash, completeKey, recallKey, ui.For("cancel", ui.Back)}
	}
	upper := canvas.Beside(l.list(upperRows), listWidth, l.online(ui.BodyWidth-listWidth, upperRows))
	body := canvas.Lines(canvas.Fit(upper, ui.BodyWidth, upperRows), strings.Repeat("\n", l.chatRows()), entry)

	// The rule over the chat joins the sheet's sides.
	lines := strings.Split(e.Sheet("Lobby", body, help...).Content, "\n")
	lines[2+upperRows] = canvas.Border("├", canvas.Accent.Strong("Chat"), "", "┤", ui.Width)
	return tea.NewView(canvas.Lines(lines...))
}

func (l *lobby) list(rows int) string {
	var lines []string
	for i, action := range l.actions {
		lines = append(lines, canvas.Choice(canvas.Pad(action.Label, 52), i == int(l.cursor)))
	}
	lines = append(lines, "", l.rooms().View(max(1, rows-len(lines)-2)))
	if len(l.sample.rooms) == 0 {
		lines = append(lines, canvas.Dim.Text("  None yet. A quick match opens one, with bots."))
	}
	return canvas.Lines(lines...)
}

func (l *lobby) online(width, rows int) string {
	people := l.sample.online
	lines := []string{canvas.Good.Strong(fmt.Sprintf("%d online", len(people)))}
	shown := people[:min(len(people), rows-2)]
	for _, person := range shown {
		lines = append(lines, screen.Shorten(person.Label(), width))
	}
	if more := len(people) - len(shown); more > 0 {
		lines = append(lines, canvas.Dim.Text(fmt.Sprintf("and %d more", more)))
	}
	return canvas.Lines(lines...)
}
