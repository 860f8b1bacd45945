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

// GIFDownload returns the command and the link that save a replay's best moment. A private
// server gives no link, since it would need a token.
func (a *Arcade) GIFDownload(from accounts.Arrival, id string) (command, link string) {
	command = a.Address.SSHCommand(from) + " gif " + id + " > " + id + ".gif"
	if a.Private {
		return command, ""
	}
	return command, a.Address.Page(from) + "api/replays/" + id + ".gif"
}
