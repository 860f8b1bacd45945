package pages

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// title is the first menu. Nothing on it moves, so it costs nothing to leave open.
type title struct {
	env  *Env
	menu ui.Menu
	// held is where the player had a seat at the last key.
	held room.Info
}

// Title returns the first menu.
func Title(env *Env) tea.Model {
	t := &title{env: env}
	t.menu.Items = t.items
	return t
}

// Greet begins a session that named no room: it asks a new key for a name, or takes
// up a seat that was kept.
func Greet(env *Env, user string) tea.Cmd {
	return func() tea.Msg {
		if env.Visit.CanRegister() {
			name, _ := request.ProposeName.Ask(env.Ctx, env.Visit, user) // if it is refused, the player types one
			return ui.Open(newWelcome(env, name))()
		}
		if held, dropped, _ := env.Visit.Held(); dropped {
			return env.Join(seatIn(held))()
		}
		return nil
	}
}

func seatIn(held room.Info) room.Request {
	return room.Request{Room: held.Name, Options: spec.Options{Game: held.Game.Name}}
}

func (t *title) items() (items []ui.Item) {
	e := t.env
	if t.held.Game != nil {
		items = append(items, e.joins("Back to your seat", "You have a seat in "+t.held.Name+". Take it over from here.", seatIn(t.held)))
	}
	for _, game := range e.games() {
		items = append(items, e.joins("Play "+game.Name, game.Summary+". "+game.Goal(game.Modes[0], ""), room.Request{Options: spec.Options{Game: game.Name}}))
	}
	if len(e.aloneItems()) > 0 {
		items = append(items, e.opensWays("Play alone", "Runs of your own, against the day's board.", e.aloneItems))
	}
	items = append(items,
		e.opensWays("Play together", "A private room, a tournament, or a quick match in any mode.", e.togetherItems),
		e.opens("Lobby", "Join or watch a room, see who is online, and chat.", newLobby),
		e.opens("Leaderboards", "The best players of all time, and of this week.", newLeaderboard))
	if person := e.Visit.Person(); !person.Guest() {
		items = append(items, ui.Item{Label: "Profile", Help: "Your stats and recent matches.", Choose: func() tea.Cmd { return e.openProfile(person.Name) }})
	} else {
		items = append(items, e.naming())
	}
	items = append(items,
		e.opens("Account", "Your name, keys, link codes and data.", newAccount),
		e.opens("Settings", "Colours, steering keys, mouse and chat.", Settings))
	if e.Visit.Admin() {
		items = append(items, e.opens("Admin", "Rooms, players, tick times and traffic.", Admin))
	}
	return items
}

func (t *title) Init() tea.Cmd {
	t.held, _, _ = t.env.Visit.Held()
	return nil
}

func (t *title) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if press, _ := msg.(ui.Key); press.Text == "q" {
		return t, tea.Quit
	}
	cmd := t.menu.Update(msg)
	t.held, _, _ = t.env.Visit.Held()
	return t, cmd
}

func (t *title) View() tea.View {
	const menuWidth = 26
	e, rows := t.env, t.env.PageRows()-logoHeight-1
	space := e.RowsAbove(logoWidth, rows)
	body := canvas.Beside(t.menu.View(19, space), menuWidth, t.aside(logoWidth-menuWidth))
	if space-canvas.Height(body) > len(duel)+1 && !e.Look.ASCII {
		body = canvas.Lines(canvas.Fit(body, logoWidth, space-len(duel)-1), duelView())
	}
	return e.underLogo(canvas.Lines(e.WithNews(body, logoWidth, rows), "  "+e.Help(e.moveByLetters(), ui.Choose, ui.Repaint, ui.Quit)))
}

// moveByLetters is the help for the keys that every page takes beside the arrows.
func (e *Env) moveByLetters() key.Binding {
	label := e.Layout.Label
	return ui.Bind("←↓↑→ or "+label("h")+label("j")+label("k")+label("l"), "move", ui.Move.Keys()...)
}

func (t *title) aside(width int) string {
	e := t.env
	lines := []string{"Welcome, " + canvas.Warm.Strong(e.Player) + ".", ""}
	if e.Visit.Person().Guest() {
		lines = []string{"You are a guest: " + canvas.Warm.Strong(e.Player) + ".", canvas.Dim.Wrap(e.guestAdvice(), width), ""}
	}
	help := canvas.Accent.Style().Height(3).Render(canvas.Accent.Wrap(t.menu.Chosen().Help, width))
	return canvas.Lines(append(lines, help, canvas.Good.Wrap(e.Visit.Arcade.MOTD, width))...)
}
