package tui

import (
	"testing"
	"time"
)

func TestATournamentIsScheduledInItsFormAndFromTheChat(t *testing.T) {
	inWorld(t, func(w *world) {
		olga := w.menu("olga")
		olga.choose("Play together", "Tournaments")
		olga.sees("/events.ics")
		olga.choose("Organise a tournament")
		olga.press("cup", up, up, "fri 5pm", enter)
		olga.sees("is not a time such as")
		olga.press("\x7f\x7f\x7f", "17:00", down, "Europe/Berlin", down, right, right)
		olga.sees("(in 7 days)", "every 1w", "It starts by itself.")
		olga.golden("tournament-schedule")
		olga.press(enter)
		olga.sees("Starts Fri 7 Jan 17:00 CET, in 7 days, and every week.", "tournament play cup")
		olga.golden("tournament-scheduled")
		olga.choose("Change the options")
		olga.sees("2000-01-07 17:00", "Europe/Berlin", "every 1w")
		olga.press(enter)
		olga.sees("Starts Fri 7 Jan 17:00 CET")
		olga.press(esc)
		olga.sees("7 Jan 17:00 +01:00")
		olga.golden("tournaments")

		olga.press(esc, esc)
		olga.choose("Lobby")
		olga.press(enter, `/tournament create soon --at "sat 0:02" --every 1d`, enter)
		olga.sees("Starts Sat 1 Jan 00:02 UTC")
		olga.press(esc)
		olga.press(enter, "/tournament enter soon", enter)
		w.pass(2 * time.Minute)
		olga.sees("Too few came for soon")
	})
}
