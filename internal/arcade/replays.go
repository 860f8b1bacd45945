package arcade

import (
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/replay/playback"
)

// ReplayInvite returns the command and the link that play a replay from a moment.
func (d Address) ReplayInvite(from accounts.Arrival, id string, at time.Duration) (command, link string) {
	command, link = d.SSHCommand(from, "replay", id), d.Page(from)+"?replay="+id
	if at >= time.Second {
		command, link = command+" --at "+playback.Clock(at), link+"&at="+playback.Clock(at)
	}
	return command, link
}
