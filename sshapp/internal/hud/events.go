package hud

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

const hitMarkerTime = 700 * time.Millisecond

// noticeEvents takes in those that this viewer has not seen. The rest are the
// picture's business.
func (v *View) noticeEvents() {
	frame, seen := v.frame, v.lastEvent
	if frame.Room.Phase != room.Playing {
		return
	}
	for i := range frame.Events {
		e := &frame.Events[i]
		if e.ID <= seen {
			continue
		}
		v.lastEvent = max(v.lastEvent, e.ID)
		switch {
		case e.Kind == sim.Hit && e.Seat == v.seat:
			v.struck = lastHit{from: e.From, until: v.now.Add(hitMarkerTime)}
		case (e.Kind == sim.News || e.Kind == sim.Scored) && !v.banner.urgent:
			v.show(v.bannerFor(e), v.now.Add(time.Duration(e.Life-e.Age)*time.Second/time.Duration(frame.Room.Game.TickRate)))
		}
	}
}

func (v *View) bannerFor(e *sim.Event) banner {
	text := canvas.Bright.Bold(e.Text)
	if e.Kind == sim.Scored {
		text.Tone = canvas.Warm
	}
	if e.Seat == sim.Nobody || v.frame.Players[e.Seat].Name == "" {
		return banner{lead: text}
	}
	name := nameOf(v.frame.Players[e.Seat].Party)
	return banner{lead: name.Tone.Bold(name.Text + " "), rest: text}
}
