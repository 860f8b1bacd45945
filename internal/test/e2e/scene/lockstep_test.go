package scene

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
)

//go:embed testdata/lockstep.js
var lockstepScript string

// In milliseconds. The page and the server each run a slice ahead without
// hearing from the other, which is right only if no packet is faster than that.
const (
	oneWay = 75
	slice  = 50
)

// A packet is sent, or arrives, at a time in milliseconds.
type packet struct {
	At   float64 `json:"at"`
	Data []byte  `json:"data"`
}

// A lockstep is the real page and a real server, on one fake clock, with a
// round trip of exactly 150 ms between them.
type lockstep struct {
	*browser.Page
	t      *testing.T
	server *pausedServer
	now    int
}

// play lets milliseconds pass, in whole slices.
func (l *lockstep) play(milliseconds int) {
	l.t.Helper()
	for end := l.now + milliseconds; l.now < end; {
		l.now += slice
		arrivals, err := json.Marshal(delayed(l.server.runUntil(l.now)))
		if err != nil {
			l.t.Fatal(err)
		}
		l.server.due = append(l.server.due, delayed(browser.Eval[[]packet](l.Page, fmt.Sprintf("runUntil(%d, %s ?? [])", l.now, arrivals)))...)
	}
}

// playUntil waits for the page to load something. Time passes by three ticks,
// which are six frames, so that a longer wait leaves both in the same phase.
func (l *lockstep) playUntil(expression string) {
	l.t.Helper()
	l.WaitUntil(expression, func() bool {
		l.play(100)
		return l.Is(expression)
	})
}

func delayed(packets []packet) []packet {
	for i := range packets {
		packets[i].At += oneWay
	}
	return packets
}
