package notices

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	// standsFor is how long a call or an offer is shown to those who come later.
	standsFor = 5 * time.Minute
	// maxCalls are the latest, which is all that stand.
	maxCalls = 3
)

// NewCall returns a call from someone who waits in a room. If that is not open, the call does not
// name it: a client's key challenges the caller, and a link leads to a quick match.
func NewCall(from room.Person, in room.Info) Notice {
	action := Join(in)
	if !IsOpen(in) {
		action = AskToPlay(from)
		action.Game = in.Game.Name
		action.Command += " " + action.Game
	}
	return Notice{Kind: Call, To: Everyone, From: from, Text: callText(from, action), Action: action}
}

func callText(from room.Person, to Action) string {
	return from.Name + " is looking for a game of " + to.Game + "."
}

// noteCall keeps a call, or has it follow its caller to another open room.
func (d *Dispatcher) noteCall(n Notice) {
	d.mu.Lock()
	defer d.mu.Unlock()
	same := func(call pending) bool { return call.From.ID == n.From.ID }
	if n.Kind == Call {
		d.calls = append(slices.DeleteFunc(d.calls, same), pending{n, time.Now().Add(standsFor)})
		d.calls = slices.Delete(d.calls, 0, max(0, len(d.calls)-maxCalls))
	} else if i := slices.IndexFunc(d.calls, same); i >= 0 {
		d.calls[i].Action, d.calls[i].Text = n.Action, callText(n.From, n.Action)
	}
}

func (d *Dispatcher) standingCalls() []pending {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.calls)
}
