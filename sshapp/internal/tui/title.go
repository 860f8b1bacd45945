package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// title is the first menu. Nothing on it moves, so it costs nothing to leave open.
type title struct {
	*session
	menu
	// held is where the player had a seat when the menu was last drawn.
	held room.Info
}

func (t *title) items() (items []item) {
	if held := t.held; held.Game != nil {
		items = append(items, item{"Back to your seat", "You have a seat in " + held.Name + ". Take it over from here.", func() { t.resume(held) }})
	}
	for _, game := range t.games() {
		items = append(items, item{"Play " + game.Name, game.Summary + ". " + game.Modes[0].Goal, func() { t.join(room.Request{Game: game.Name}) }})
	}
	items = append(items,
		item{"Lobby", "Join or watch a room, see who is online, and chat.", func() { t.open(&lobby{session: t.session}) }},
		item{"Private room", "Make a room for friends, or enter one by its name.", t.openPrivateRoom},
		item{"Leaderboards", "The best players of all time, and of this week.", t.openLeaderboard})
	if person := t.member.Person(); !person.Guest() {
		items = append(items, item{"Profile", "Your stats and recent matches.", func() { t.openProfile(person.Name) }})
	}
	items = append(items,
		item{"Account", "Your name, keys and link codes.", t.openAccount},
		item{"Settings", "Colours, keyboard, mouse and chat.", func() { t.open(&settings{session: t.session}) }})
	if t.visit.Admin() {
		items = append(items, item{"Admin", "Rooms, players, tick times and traffic.", func() { t.open(&admin{session: t.session}) }})
	}
	return append(items, item{"Quit", "Ctrl+C does the same, anywhere.", t.quit})
}

func (s *session) resume(held room.Info) { s.join(room.Request{Game: held.Game.Name, Room: held.Name}) }

func (t *title) update(key string, msg tea.Msg) {
	if press, _ := msg.(tea.KeyPressMsg); press.Text == "q" {
		t.quit()
	}
	t.press(key, t.items())
}

func (t *title) draw(c canvas.Canvas, area image.Rectangle) {
	t.held, _, _ = t.member.Held()
	body := drawLogo(c, area, t.caption())
	body.Max.Y--
	c.Styled(image.Rect(body.Min.X+2, body.Max.Y, body.Max.X, area.Max.Y), canvas.Hints("↑↓", "move", "Enter", "choose", "Ctrl+C", "quit"))
	left, right := split(t.drawNews(c, body), 26)

	items, width := t.items(), right.Dx()
	c.Styled(left, t.render(items, 19, left.Dy()))
	name := t.member.Person().Name
	lines := []string{"Welcome, " + canvas.Warm.Strong(name) + ".", ""}
	if t.member.Person().Guest() {
		lines = []string{"You are a guest: " + canvas.Warm.Strong(name) + ".", canvas.Dim.Wrap(t.guestAdvice(), width), ""}
	}
	lines = append(lines, canvas.Accent.Style().Height(3).Render(canvas.Accent.Wrap(t.chosen(items).help, width)))
	text := canvas.Lines(append(lines, canvas.Good.Wrap(t.visit.Arcade.MOTD, width))...)
	c.Styled(right, text)
	spare := left.Union(right)
	spare.Min.Y += max(len(items), canvas.Measure(text).Y)
	drawDuel(c, spare)
}

func (s *session) caption() string {
	if name := s.visit.Arcade.Name; name != "" && name != "Hovershell" {
		return name
	}
	return "games for terminals and browsers, in the same rooms"
}

func (s *session) guestAdvice() string {
	if s.visit.CanRegister() {
		return "To keep a name and stats, choose a name or enter a link code under Account."
	}
	return "To keep a name and stats, make a key with ssh-keygen and come back, or enter a link code from the browser under Account."
}
