package arcade

import (
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// Peers are how the parts of an arcade reach the server's other processes.
type Peers struct {
	Accounts   accounts.Peers
	Notices    notices.Peers
	Moderation moderation.Peers
	Nodes      stats.Nodes
	Forwarder  Forwarder
	// Tournaments makes this process's client, and the director if it has the store.
	Tournaments func(tournament.Config) (*tournament.Client, *tournament.Director)
}

// NoPeers returns those of a server that is one process.
func NoPeers() *Peers {
	return &Peers{accounts.NoPeers{}, notices.NoPeers{}, moderation.NoPeers{}, stats.OneProcess{}, noForwarder{}, tournament.Standalone}
}

// A Forwarder passes messages to the connections of other processes. It never blocks.
type Forwarder interface {
	// Forward has them call [Arcade.DeliverHere], and this one [Arcade.ChargeDeliveries] for whom it reaches.
	Forward(Delivery)
	// ForwardRelayLine has them call the function that they gave OnRelayLine.
	ForwardRelayLine(lobby, line string)
	OnRelayLine(func(lobby, line string)) error
}

type noForwarder struct{}

func (noForwarder) Forward(Delivery)                       {}
func (noForwarder) ForwardRelayLine(string, string)        {}
func (noForwarder) OnRelayLine(func(string, string)) error { return nil }

// SetOutage tells this process's players, and those who come later, what they must do
// without. An empty line says that it is back.
func (a *Arcade) SetOutage(line string) {
	if line == "" {
		a.outage.Store(nil)
		accounts.Notify(a.People.Everyone(), "available", "The whole server is back.")
		return
	}
	a.outage.Store(&line)
	accounts.Notify(a.People.Everyone(), "unavailable", line)
}
