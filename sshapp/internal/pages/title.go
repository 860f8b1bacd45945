package pages

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// title is the home screen: the first menu, and what is going on.
type title struct {
	env  *Env
	menu ui.Menu
	// held is where the player had a seat at the last key.
	held     room.Info
	activity request.Activity
	summary  request.Summary
	// view is kept, since most refreshes bring nothing new.
	view   tea.View
	viewed titleLook
}

// A titleLook is all that the title's view is made from.
type titleLook struct {
	window     ui.Window
	menu, help string
	personal   []string
	sections   []section
	motd       string
}

// Title returns the home screen.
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
		items = append(items, e.joins("Back to your seat", "You have a seat in "+ui.If(t.held.Mode.Solo(), t.held.Game.Name+" "+t.held.Mode.Name, t.held.Name)+". Take it over from here.", seatIn(t.held)))
	}
	for _, game := range e.games() {
		items = append(items, e.joins("Play "+game.Name, game.Summary+". "+game.Goal(game.Modes[0], ""), room.Request{Options: spec.Options{Game: game.Name}}))
	}
	if len(e.aloneItems()) > 0 {
		items = append(items, e.opensWays("Play alone", "Practice, runs against other players' ghosts, boards and goals.", e.aloneItems))
	}
	items = append(items,
		e.opensWays("Play together", "A private room, a tournament, or a quick match in any mode.", e.togetherItems),
		e.opens("Lobby", "Join or watch a public room, and chat.", newLobby),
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
		items = append(items, e.opens("Admin", "Players, reports, chat, bans and rooms.", Admin))
	}
	return items
}

func (t *title) Init() tea.Cmd {
	t.held, _, _ = t.env.Visit.Held()
	t.summary = request.Summary{} // the player may have done what it suggests, or be someone else
	return tea.Batch(t.env.sampleActivity(0), t.env.sampleSummary())
}

func (t *title) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	e := t.env
	switch msg := msg.(type) {
	case activitySample:
		if msg.err == nil { // otherwise the next one will do
			t.activity = msg.Activity
		}
		return t, e.sampleActivity(activityDelay(len(t.activity.Visitors)))
	case request.Summary:
		t.summary = msg
	case ui.Key:
		cmd = t.press(msg)
		t.held, _, _ = e.Visit.Held()
	}
	return t, cmd
}

func (t *title) press(k ui.Key) tea.Cmd {
	e := t.env
	switch {
	case k.Text == "q":
		return tea.Quit
	case ui.Pressed(k, motdKey) && t.viewed.motd != "":
		return ui.Open(Output(e, t.viewed.motd))
	case ui.Pressed(k, peopleKey):
		return ui.Open(People(e))
	case ui.Pressed(k, talkKey, Slash):
		return ui.Open(newLobbyChat(e, k))
	case ui.Pressed(k, eventKey) && t.activity.NextEvent.Text != "":
		return e.Act(t.activity.NextEvent.Action)
	case ui.Pressed(k, suggestionKey, answerKey, missedKey):
		return e.pressInSummary(t.summary, k)
	}
	return t.menu.Update(k)
}

const menuWidth = 22

func (t *title) View() tea.View {
	e, chosen := t.env, t.menu.Chosen()
	look := titleLook{e.Window, fmt.Sprint(chosen.Label, len(t.items())), chosen.Help, e.personalLines(t.summary), e.sections(t.activity), e.Visit.MOTD()}
	if t.view.Content == "" || !reflect.DeepEqual(&look, &t.viewed) {
		t.view, t.viewed = t.render(look), look
	}
	return t.view
}

func (t *title) render(look titleLook) tea.View {
	if t.env.small() {
		return t.renderSmall(look)
	}
	e, rows, asideWidth := t.env, t.env.PageRows()-logoHeight-1, t.env.asideWidth()
	space := e.RowsAbove(logoWidth, rows)
	aside := canvas.Lines(slices.Concat(look.personal, []string{"", canvas.Accent.Style().Height(2).Render(canvas.Accent.Wrap(look.help, asideWidth))})...)
	if look.motd != "" {
		aside = canvas.Lines(aside, canvas.Good.Wrap(look.motd, asideWidth))
	}
	upperRows := min(max(len(t.items()), canvas.Height(aside)), space-1-len(look.sections))
	if look.motd != "" && canvas.Height(aside) > upperRows {
		aside = canvas.Lines(canvas.Fit(aside, asideWidth, upperRows-1), "… "+e.Help(motdKey))
	}
	upper := canvas.Fit(canvas.Beside(t.menu.View(menuWidth-4, upperRows), menuWidth, aside), logoWidth, upperRows)
	body := canvas.Lines(upper, canvas.Edge.Text(strings.Repeat("─", logoWidth)), e.sectionsView(look.sections, space-upperRows-1))
	if space-canvas.Height(body) > len(duel)+1 && !e.Look.ASCII {
		body = canvas.Lines(canvas.Fit(body, logoWidth, space-len(duel)-1), duelView())
	}
	return e.underLogo(canvas.Lines(e.WithNews(body, logoWidth, rows), "  "+e.Help(e.moveByLetters(), ui.Choose, ui.Repaint, ui.If(e.Phone, quitKey, ui.Quit))))
}

// moveByLetters is the help for the keys that every page takes beside the arrows.
func (e *Env) moveByLetters() key.Binding {
	if e.Phone {
		return ui.Move
	}
	label := e.Layout.Label
	return ui.Bind("←↓↑→ or "+label("h")+label("j")+label("k")+label("l"), "move", ui.Move.Keys()...)
}
