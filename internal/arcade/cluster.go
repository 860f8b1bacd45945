package arcade

import (
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/people/accounts"
)

const (
	outageLook = 250 * time.Millisecond
	// outageLooks is for how long a state must hold before players hear of it, so that
	// they hear nothing of a change from one NATS server to another.
	outageLooks = 6

	cutOffNotice   = "Part of the server is cut off: joining, sign-in and stats must wait."
	homeAwayNotice = "Sign-in, stats, replays and tournaments are away. Results are kept."
	restoredNotice = "The whole server is back."
)

// joinCluster starts what makes several nodes one server. It all ends with the node.
func (a *Arcade) joinCluster() {
	err := errors.Join(a.People.Start(a.Moderator.CatchUp), a.Reports.Serve(a.BytesSent))
	if a.Cluster.Self.Edge {
		err = errors.Join(err, cluster.Listen(a.Cluster, deliveryTopic, a.hearDelivery), cluster.Listen(a.Cluster, receiptTopic, a.hearReceipts))
		go a.watchOutages()
	}
	if err != nil { // only if the node has closed
		a.Log.Error("this node cannot hear the others", "error", err)
	}
}

// away says what players must do without, or nothing.
func (a *Arcade) away() string {
	switch {
	case !a.Cluster.Connected():
		return cutOffNotice
	case !a.Cluster.HomeInReach():
		return homeAwayNotice
	}
	return ""
}

// watchOutages tells this node's players what is unavailable, and when it is back.
func (a *Arcade) watchOutages() {
	var told, seen string
	for looks := 0; !a.Cluster.Conn.IsClosed(); looks++ {
		time.Sleep(outageLook)
		if now := a.away(); now != seen {
			seen, looks = now, 0
		}
		if seen == told || looks < outageLooks {
			continue
		}
		if told = seen; told == "" {
			a.outage.Store(nil)
			accounts.Notify(a.People.Everyone(), "available", restoredNotice)
		} else {
			a.outage.Store(new(told))
			accounts.Notify(a.People.Everyone(), "unavailable", told)
		}
	}
}
