package hud

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const feedLength = 8

type kill struct {
	killer, victim room.Party
	cause          sim.Cause
}

// Killed takes a [room.Killed] event into the feed, and tells the victim who it
// was, and how.
func (v *View) Killed(event room.Event, now time.Time) {
	v.feed = append(slices.Delete(v.feed, 0, max(0, len(v.feed)+1-feedLength)), kill{event.From, event.To, event.Cause})
	v.kills++
	if v.seat == sim.Nobody || event.To.Seat != v.seat {
		return
	}
	news := banner{lead: canvas.Bad.Bold("Killed by "), urgent: true}
	switch {
	case event.From.Name != "":
		news.rest = canvas.SeatTone(event.From.Seat, event.From.Team).Bold(event.From.Label())
	case event.Cause.By != "":
		news.rest = canvas.Bright.Bold("a " + event.Cause.By)
	case event.Cause.With != "":
		news.lead.Text = "Killed"
	default:
		news.lead.Text = "You crashed"
		if v.Replay != nil {
			news.lead.Text = "Crashed"
		}
	}
	if how := weaponOf(event.Cause); how != "" {
		news.tail = canvas.Bright.Span(" with a " + how)
	}
	v.show(news, now.Add(deathNewsTime))
}

func weaponOf(cause sim.Cause) string {
	if cause.Bounced {
		return "bounced " + cmp.Or(cause.With, "shot")
	}
	return cause.With
}

// drawFeed lists kills from the newest down. One that is too wide takes two rows.
func (v *View) drawFeed(c canvas.Canvas, y, bottom int) {
	area := v.layout.sidebar
	for _, k := range slices.Backward(v.feed) {
		killer, victim := labelOf(k.killer, area.Dx()-1), labelOf(k.victim, area.Dx()-4)
		first, second := killer, [...]canvas.Span{canvas.Plain.Span(" » "), victim[0], victim[1]}
		if k.killer.Name == "" && k.cause.By != "" {
			first = [2]canvas.Span{canvas.Plain.Span(k.cause.By)}
		} else if k.killer.Name == "" {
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
		x = c.Write(x, y, second[:]...)
		if how := canvas.Dim.Span(weaponOf(k.cause)); area.Dx() == maxSidebar && x+canvas.Width(how) < area.Max.X {
			c.WriteRight(area.Max.X, y, how)
		}
		y++
	}
}

// labelOf shortens a name so that its tag fits too.
func labelOf(party room.Party, cells int) [2]canvas.Span {
	name, tag := nameOf(party), canvas.Dim.Span(tagOf(party.Person))
	name.Text = screen.Shorten(name.Text, cells-len(tag.Text))
	return [...]canvas.Span{name, tag}
}
