package tui

import (
	"image"
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// privateRoom is the form that makes a room, or enters one by its name.
type privateRoom struct {
	*session
	cursor
	name *field
	game *sim.Game
	// request holds the options. Its Room is filled in from the name.
	request room.Request
}

// The rows after the name and the options.
const (
	playRow = 7 + iota
	watchRow
	formRows
)

func (s *session) openPrivateRoom() {
	form := &privateRoom{session: s, name: newField(arcade.ProposeRoom(), 32)}
	form.setGame(&s.games()[0])
	s.open(form)
}

func (p *privateRoom) setGame(game *sim.Game) {
	p.game = game
	p.request = room.Request{Game: game.Name, Mode: game.Modes[0].Name, Bots: sim.Normal, Seats: game.Seats, RoundTime: game.RoundTime}
}

func (p *privateRoom) update(key string, msg tea.Msg) {
	switch typing := p.cursor == 0 && key != "up" && key != "down" && key != "tab" && key != "shift+tab"; {
	case key == "esc":
		p.back()
	case key == "enter" && p.name.value() == "":
		p.news, p.cursor = canvas.Bad.Span("The room needs a name."), 0
	case key == "enter" && p.cursor == watchRow:
		p.join(room.Request{Room: p.name.value(), Watch: true})
	case key == "enter":
		p.request.Room = p.name.value()
		p.join(p.request)
	case typing:
		p.name.update(msg)
	case !p.move(key, formRows) && sideways(key) != 0:
		p.change(sideways(key))
	}
}

// next returns the value so many steps along from another, going round.
func next[T comparable](values []T, current T, step int) T {
	return values[cycle(slices.Index(values, current), step, len(values))]
}

func (p *privateRoom) change(step int) {
	r := &p.request
	switch p.cursor {
	case 1:
		games := p.games()
		index := slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == r.Game })
		p.setGame(&games[cycle(index, step, len(games))])
	case 2:
		r.Mode = next(p.game.Modes, p.mode(), step).Name
	case 3:
		names := []string{""}
		for _, m := range p.game.Maps {
			names = append(names, m.Name)
		}
		r.Map = next(names, r.Map, step)
	case 4:
		r.Seats = 1 + cycle(r.Seats-1, step, p.game.Seats)
	case 5:
		r.Bots = next([]sim.Level{room.NoBots, sim.Easy, sim.Normal, sim.Insane}, r.Bots, step)
	case 6:
		times := []time.Duration{p.game.RoundTime, time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute, 10 * time.Minute}
		slices.Sort(times)
		r.RoundTime = next(slices.Compact(times), r.RoundTime, step)
	}
}

func (p *privateRoom) mode() sim.Mode {
	return p.game.Modes[slices.IndexFunc(p.game.Modes, func(m sim.Mode) bool { return m.Name == p.request.Mode })]
}

func (p *privateRoom) draw(c canvas.Canvas, area image.Rectangle) {
	body := p.frame(c, area, "Private room", canvas.Hints("↑↓", "move", "←→", "change", "Enter", "go", "Esc", "back"))
	name := canvas.Choice(canvas.Pad("Name", 14)+p.name.value(), false)
	if p.cursor == 0 {
		name = canvas.Choice(canvas.Pad("Name", 12), true) + " " + p.name.view(36)
	}
	r := p.request
	ssh, url := p.visit.Invite(r.Game, p.name.value())
	c.Styled(body, canvas.Lines(
		name,
		option("Game", r.Game, p.cursor == 1)+" "+canvas.Dim.Text(p.game.Summary),
		option("Mode", r.Mode, p.cursor == 2)+" "+canvas.Dim.Text(p.mode().Goal),
		option("Map", pick(r.Map == "", pick(len(p.game.Maps) == 0, "none", "all in turn"), r.Map), p.cursor == 3),
		option("Seats", strconv.Itoa(r.Seats), p.cursor == 4),
		option("Bots", string(r.Bots), p.cursor == 5),
		option("Round", canvas.Clock(r.RoundTime), p.cursor == 6),
		"",
		canvas.Choice(canvas.Pad("Play in this room", 29), p.cursor == playRow)+" "+canvas.Dim.Text("It is made if it is not there."),
		canvas.Choice(canvas.Pad("Watch this room", 29), p.cursor == watchRow),
		"",
		canvas.Dim.Text("The room is not listed. Send a friend either of these:"),
		canvas.Accent.Wrap(ssh, bodyWidth),
		canvas.Accent.Wrap(url, bodyWidth)))
}
