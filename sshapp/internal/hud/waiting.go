package hud

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

func (v *View) invitation(width int) string {
	return canvas.Lines(
		canvas.Dim.Text("Send a friend either of these:"),
		canvas.Copyable(v.InviteSSH, width),
		canvas.Copyable(v.InviteURL, width))
}

func (v *View) waiting(width int) (title, body string) {
	info := &v.frame.Room
	switch {
	case v.frame.Next == room.Shutdown:
		return "Waiting for players", canvas.Lines("", canvas.Warm.Text(noMoreRounds), "")
	case v.pausedByPlayer():
		return "Paused", canvas.Lines("", canvas.Bright.Strong("Its only player has paused the round."), v.resumesIn(), "")
	case info.Paused:
		return "Paused", v.paused(width)
	case info.Tournament != "":
		return "A match of " + info.Tournament, v.matchCallText(width)
	}
	when := "Play starts when it is full, or all are ready."
	if info.Options.Bots != room.NoBots {
		when = "Play starts when someone takes a seat."
	} else if name := v.inCharge(); name != "" {
		when = canvas.Lines(when, canvas.Dim.Wrap(name+" can also /start it now.", width))
	}
	return "Waiting for players", canvas.Lines("",
		canvas.Bright.Strong(fmt.Sprintf("%d of %s taken.", len(v.standings()), spec.Count(info.Options.Seats, "seat"))),
		when, "", v.invitation(width), "", v.readyHint("ready"))
}

// matchCallText is the wait for a tournament's match, which nobody can hurry.
func (v *View) matchCallText(width int) string {
	here, seats := len(v.standings()), v.frame.Room.Options.Seats
	next := canvas.Plain.Wrap(v.WaitingFor, width)
	if here == seats {
		next = "Get ready."
	}
	return canvas.Lines("", canvas.Bright.Strong(fmt.Sprintf("%d of its %d players %s here.", here, seats, english.PluralWord(here, "is", "are"))), next, "")
}

// inCharge names who runs the room, as the subject of a sentence. It is empty if nobody does.
func (v *View) inCharge() string {
	switch panel := v.frame.Panel; {
	case panel == nil:
		return ""
	case v.seat != sim.Nobody && panel.InCharge.ID == v.frame.Players[v.seat].ID:
		return "You"
	default:
		return panel.InCharge.Name
	}
}

func (v *View) paused(width int) string {
	info := &v.frame.Room
	var missing []string
	for _, p := range v.frame.Players {
		if p.Away && !p.Benched {
			missing = append(missing, p.Name)
		}
	}
	hint := canvas.Hints(v.escKey(), "menu")
	if !info.Rated && info.Tournament == "" {
		hint = v.readyHint("go on now")
	}
	return canvas.Lines("",
		canvas.Bright.Strong("The server has restarted. The round is kept."),
		canvas.Plain.Wrap("Waiting for "+strings.Join(missing, ", ")+".", width),
		v.resumesIn(), "", hint)
}

func (v *View) resumesIn() string {
	return "It goes on in " + canvas.Clock(v.frame.Room.ResumesIn.Round(time.Second)) + " at the latest."
}

func (v *View) pausedByPlayer() bool { return v.frame.Next == room.Resume }

// orPaused is the title of an overlay that may have paused the round.
func (v *View) orPaused(title string) string {
	if v.pausedByPlayer() {
		return title + " (paused)"
	}
	return title
}

// meanwhile says what the round does while the menu is open.
func (v *View) meanwhile() string {
	if v.pausedByPlayer() {
		return canvas.Warm.Text("Paused, for up to " + canvas.Clock(v.frame.Room.ResumesIn.Round(time.Second)) + ".")
	}
	return canvas.Dim.Text("The game goes on meanwhile.")
}

func (v *View) readyHint(purpose string) string {
	key, menus := v.Layout.Label(ReadyPlace), []string{v.escKey(), "menu"}
	if panel := v.frame.Panel; panel != nil && panel.Named || v.frame.Room.Mode.Teams {
		menus = []string{v.Layout.Label(RoomPlace), "room", v.escKey(), "menu"}
	}
	switch {
	case v.seat == sim.Nobody:
		return canvas.Hints(menus...)
	case v.frame.Players[v.seat].Ready:
		return canvas.Good.Text("You are ready.") + "  " + canvas.Hints(key, "cancel")
	default:
		return canvas.Hints(append([]string{key, purpose}, menus...)...)
	}
}
