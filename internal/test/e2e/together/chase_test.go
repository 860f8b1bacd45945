//go:build screenshot

package together

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// toward returns the index of the arrow that points most nearly along dx, dy:
// right, down, left or up.
func toward(dx, dy int32) int {
	switch {
	case dx >= max(dy, -dy):
		return 0
	case -dx >= max(dy, -dy):
		return 2
	case dy > 0:
		return 1
	}
	return 3
}

var arrows = [4]string{terminal.Right, terminal.Down, terminal.Left, terminal.Up}

// chase returns the keys that aim at a victim and close in. Getting level first
// keeps the victim off the diagonal, where two arrows meet.
func chase(e *eyes, hunter, victim string) string {
	me, target := e.score(hunter), e.score(victim)
	dx, dy := target.X-me.X, target.Y-me.Y
	way := toward(dx, 2*dy)
	course := "dsaw"[way : way+1]
	if way%2 == 0 && max(dx, -dx) < 12 {
		course = "x"
	}
	return arrows[toward(dx, dy)] + course
}

// hunt chases a victim by the keyboard, firing, until the hunter has a kill.
func hunt(t *testing.T, term *terminal.Terminal, e *eyes, hunter, victim string) {
	t.Helper()
	term.Type("f")
	last := ""
	host.Eventually(t, "a kill", func() bool {
		if keys := chase(e, hunter, victim); keys != last {
			term.Type(keys)
			last = keys
		}
		return e.score(hunter).Kills > 0
	})
	term.Type("fx")
}
