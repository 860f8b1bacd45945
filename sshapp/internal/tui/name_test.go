package tui

import (
	"strings"
	"testing"
)

func TestTheServersNameIsTheTitleInAnyScriptAndAtAnySize(t *testing.T) {
	const lettered, framed, plain = "█", "╭", ""
	type size struct{ width, height int }
	usual, tall, least := size{80, 24}, size{40, 30}, size{40, 16}
	inWorld(t, func(w *world) {
		for _, c := range []struct {
			name         string
			size         size
			shown, style string
		}{
			{"The Pit", usual, "The Pit", "██████  ██  ██  ██████"},
			{"The Pit", tall, "The Pit", "▀█▀ █ █ █▀▀"},
			{"The Pit", least, "The Pit", plain},
			{"Zoë's Den", usual, "Zoë's Den", framed},
			{"深夜のゲームセンター", usual, "深夜のゲームセンター", framed},
			{"深夜のゲームセンター", tall, "深夜のゲームセンター", plain},
			{strings.Repeat("Игротека ", 40), usual, "…", framed},
			{strings.Repeat("x", 400), usual, "xxx…", framed},
			{strings.Repeat("Игротека ", 40), least, "Игротека Игротека", plain},
		} {
			w.arcade.Name = c.name
			ada := w.menu("ada")
			ada.resize(c.size.width, c.size.height)
			ada.sees("► Play tanks", "quit")
			heading, _, _ := strings.Cut(ada.screen(), "Welcome, ada.")
			if !strings.Contains(heading, c.shown) || !strings.Contains(heading, c.style) || strings.Contains(heading, "▄████▄") ||
				c.style == plain && strings.ContainsAny(heading, lettered+framed) {
				t.Errorf("at %v, the name %.20q is drawn as\n%s", c.size, c.name, heading)
			}
			ada.press("q")
		}
	})
}
