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

const refreshInterval = time.Second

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

func (l *lobby) Typing() bool { return l.chat != nil }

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
	case ui.Pressed(msg, ui.PageUp, ui.PageDown) || l.chat == nil && ui.Pressed(msg, earlierKey, laterKey):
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
	table.Spare = []int{6, 4, 5, 1}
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
	area := image.Rect(0, 0, l.env.BodyWidth(), l.chatRows()).Add(l.env.BodyCorner()).Add(image.Pt(0, 1+l.upperRows()))
	return LobbyChat{area, l.env.Log.Scrolled(l.scrolled), len(l.sample.online)}
}

// upperRows are those of the rooms and who is online, above the chat. In a short window, a line being typed takes most of them.
func (l *lobby) upperRows() int {
	if l.env.Short() {
		return ui.If(l.chat == nil, l.env.Rows()*2/3, 1)
	}
	return min(12, l.env.Rows()-3)
}

func (l *lobby) chatRows() int { return max(0, l.env.Rows()-l.upperRows()-ui.If(l.chat == nil, 1, 2)) }

func (l *lobby) View() tea.View {
	look := lobbyLook{window: l.env.Window, cursor: l.cursor, sample: l.sample}
	if l.chat != nil {
		look.entry = l.chat.View(l.env.BodyWidth())
	}
	if l.view.Content == "" || !look.equal(&l.viewed) {
		l.view = l.render(look.entry)
	}
	l.viewed = look
	return l.view
}

func (l *lobby) render(entry string) tea.View {
	e, help := l.env, []key.Binding{ui.Move, ui.Enter, watchKey, talkKey, peopleKey, earlierKey, ui.Back}
	if l.chat != nil {
		help = []key.Binding{ui.For("send", ui.Enter), Slash, completeKey, recallKey, ui.For("cancel", ui.Back)}
	}
	if l.chat != nil && e.Phone {
		help = []key.Binding{ui.For("send, or close if empty", ui.Enter)}
	} else if e.Phone {
		help = slices.Insert(help, len(help)-1, laterKey)
	}
	const listWidth = 57
	upperRows, title := l.upperRows(), "Lobby"
	var upper string
	if e.Narrow() {
		upper, title = l.list(e.BodyWidth(), upperRows), fmt.Sprintf("Lobby, %d online", len(l.sample.online))
	} else {
		upper = canvas.Beside(l.list(listWidth, upperRows), listWidth, l.online(e.BodyWidth()-listWidth, upperRows))
	}
	body := canvas.Lines(canvas.Fit(upper, e.BodyWidth(), upperRows), canvas.Fit("", 1, 1+l.chatRows()), entry)

	// The rule over the chat joins the sheet's sides.
	lines := strings.Split(e.Sheet(title, body, help...).Content, "\n")
	lines[e.BodyCorner().Y+upperRows] = canvas.Border("├", canvas.Accent.Strong("Chat"), "", "┤", e.PageWidth())
	return tea.NewView(canvas.Lines(lines...))
}

// list scrolls the actions away if the rooms need their rows.
func (l *lobby) list(width, rows int) string {
	const leastRooms = 4
	var lines []string
	for i, action := range l.actions {
		lines = append(lines, l.cursor.Button(i, canvas.Choice(canvas.Pad(action.Label, min(52, width-3)), i == int(l.cursor))))
	}
	if !l.env.Short() {
		lines = append(lines, "")
	}
	gone := max(0, int(l.cursor)+1-rows)
	if int(l.cursor) >= len(l.actions) {
		gone = max(0, min(len(lines), len(lines)+1+leastRooms-rows))
	}
	lines = lines[gone:]
	lines = append(lines, l.rooms().View(width, rows-len(lines)-1))
	if len(l.sample.rooms) == 0 {
		lines = append(lines, canvas.Fold(canvas.Dim.Text("  None yet. A quick match opens one, with bots."), width))
	}
	return canvas.Lines(lines...)
}

func (l *lobby) online(width, rows int) string {
	people := l.sample.online
	lines := []string{canvas.Good.Strong(fmt.Sprintf("%d online", len(people)))}
	shown := people[:max(0, min(len(people), rows-2))]
	for _, person := range shown {
		lines = append(lines, screen.Shorten(person.Label(), width))
	}
	if more := len(people) - len(shown); more > 0 {
		lines = append(lines, canvas.Dim.Text(fmt.Sprintf("and %d more", more)))
	}
	return canvas.Lines(lines...)
}
