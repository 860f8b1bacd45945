package hud

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const feedLength = 8

type kill struct{ killer, victim room.Party }

// Killed takes a [room.Killed] event into the feed, and tells the victim who it
// was.
func (v *View) Killed(event room.Event, now time.Time) {
	v.feed = append(slices.Delete(v.feed, 0, max(0, len(v.feed)+1-feedLength)), kill{event.From, event.To})
	v.kills++
	if v.seat == sim.Nobody || event.To.Seat != v.seat {
		return
	}
	news := banner{lead: canvas.Bad.Bold("You crashed")}
	if event.From.Name != "" {
		news = banner{lead: canvas.Bad.Bold("Killed by "), rest: canvas.SeatTone(event.From.Seat, event.From.Team).Bold(event.From.Label())}
	}
	v.show(news, now.Add(deathNewsTime))
}

// drawFeed lists kills from the newest down. One that is too wide takes two rows.
func (v *View) drawFeed(c canvas.Canvas, y, bottom int) {
	area := v.layout.sidebar
	for _, k := range slices.Backward(v.feed) {
		killer, victim := labelOf(k.killer, area.Dx()-1), labelOf(k.victim, area.Dx()-4)
		first, second := killer, [...]canvas.Span{canvas.Plain.Span(" » "), victim[0], victim[1]}
		if k.killer.Name == "" {
			first, second = victim, [3]canvas.Span{canvas.Dim.Span(" crashed")}
		}
		wraps := canvas.Width(first[:]...)+canvas.Width(second[:]...) >= area.Dx()
		if y >= bottom || wraps && y+1 == bottom {
			return
		}
		x := c.Write(area.Min.X+1, y, first[:]...)
		if wraps {
			x, y = area.Min.X+1, y+1
		}
		c.Write(x, y, second[:]...)
		y++
	}
}

// labelOf shortens a name so that its tag fits too.
func labelOf(party room.Party, cells int) [2]canvas.Span {
	name, tag := nameOf(party), canvas.Dim.Span(tagOf(party.Person))
	name.Text = screen.Shorten(name.Text, cells-len(tag.Text))
	return [...]canvas.Span{name, tag}
}
