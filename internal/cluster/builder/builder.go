// Package builder puts together the arcade of one node, with the parts that its role needs.
package builder

import (
	"context"
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/delivery"
	"github.com/hovershell/hovershell/internal/cluster/monitor"
	"github.com/hovershell/hovershell/internal/cluster/online"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/tournaments"
	"github.com/hovershell/hovershell/internal/people/inbox"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// Arcade is [arcade.New] for a node, and needs the config's Records. What it starts ends with the node.
func Arcade(node *cluster.Node, config arcade.Config) (*arcade.Arcade, error) {
	nodes, edges := monitor.Nodes{Node: node}, delivery.New(node)
	config.Peers = arcade.NoPeers()
	config.Peers.Nodes, config.Peers.Forwarder = nodes, edges
	config.Peers.Tournaments = func(c tournament.Config) (*tournament.Client, *tournament.Director) {
		return tournaments.Elsewhere(node, c), nil
	}
	// A node that only runs rooms has no use for people.
	if !node.Self.Edge && !node.Self.Home {
		a := arcade.New(config)
		return a, nodes.Serve(a.Reports)
	}

	people, err := online.Open(node, config.Records.Health)
	if err != nil {
		return nil, err
	}
	config.Peers.Accounts, config.Peers.Notices, config.Peers.Moderation = people, people, people
	if node.Self.Home {
		config.Peers.Tournaments = func(c tournament.Config) (*tournament.Client, *tournament.Director) {
			return tournaments.AtHome(node, c, people.NodesOf)
		}
	}
	a := arcade.New(config)
	if !node.Self.Home {
		restoreLobby(node, a)
	}
	if node.Self.Edge {
		err = edges.Start(a)
		nodes.WatchOutages(a.SetOutage)
	}
	return a, errors.Join(err, people.Start(a.People, a.Notices, a.Moderator), nodes.Serve(a.Reports))
}

// restoreLobby fetches the lobby's chat and the message of the day from the home: now, or else once that is in reach.
func restoreLobby(node *cluster.Node, a *arcade.Arcade) {
	restored := func() bool {
		ctx, cancel := context.WithTimeout(node.Life(), retry.AttemptTime)
		defer cancel()
		return a.Moderator.RefreshMOTD(ctx) == nil && inbox.RestoreLobby(ctx, a.Hub, a.Records) == nil
	}
	if restored() {
		return
	}
	go func() {
		for retry.Sleep(node.Life(), time.Second) {
			if restored() {
				return
			}
		}
	}()
}
