package monitor

import (
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
)

const (
	outageLook = 250 * time.Millisecond
	// outageLooks is for how long a state must hold before players hear of it, so that
	// they hear nothing of a change from one NATS server to another.
	outageLooks = 6

	cutOffNotice   = "Part of the server is cut off: joining, sign-in and stats must wait."
	homeAwayNotice = "Sign-in, stats, replays and tournaments are away. Results are kept."
)

// WatchOutages calls tell with what players must do without, and with nothing when it is back.
func (n Nodes) WatchOutages(tell func(outage string)) {
	var told, seen string
	var looks int
	go retry.Every(n.Node.Life(), outageLook, func() {
		looks++
		if now := n.outage(); now != seen {
			seen, looks = now, 0
		}
		if seen != told && looks >= outageLooks {
			told = seen
			tell(told)
		}
	})
}

func (n Nodes) outage() string {
	switch {
	case !n.Node.Connected():
		return cutOffNotice
	case !n.Node.HomeInReach():
		return homeAwayNotice
	}
	return ""
}
