package server

import (
	"context"
	"fmt"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/transport/hostkeys"
)

// joinCluster does nothing without --nats.
func (in *instance) joinCluster(ctx context.Context) (err error) {
	c := in.flags
	if len(c.NATS) == 0 {
		return nil
	}
	config := cluster.Config{
		URLs: c.NATS, Options: c.brokerOptions(), WireVersion: wire.Version, Private: c.Private, Log: in.log,
		Self: cluster.Peer{Name: c.Node, Region: c.Region, Version: currentVersion(), Edge: c.takesPlayers(), Rooms: c.Role != "edge", Home: c.Home},
	}
	for _, game := range in.games {
		config.Games = append(config.Games, game.Name)
	}
	if c.takesPlayers() {
		signers, err := hostkeys.Load(c.Data)
		if err != nil {
			return err
		}
		for _, signer := range signers {
			config.HostKeys = append(config.HostKeys, gossh.FingerprintSHA256(signer.PublicKey()))
		}
	}
	in.node, err = cluster.Join(ctx, config)
	return err
}

// describeCluster says who is there, and what is missing for a game.
func describeCluster(node *cluster.Node) string {
	var names []string
	var edge, rooms bool
	for _, peer := range node.Peers() {
		facts := peer.Role()
		if peer.Home {
			facts += ", home"
		}
		names, edge, rooms = append(names, fmt.Sprintf("%s (%s)", peer.Name, facts)), edge || peer.Edge, rooms || peer.Rooms
	}
	lines := fmt.Sprintf("  This node:      %s\n  The cluster:    %s\n", node.Self.Name, strings.Join(names, ", "))
	for _, need := range []struct {
		met  bool
		what string
	}{{node.HomeInReach(), "--home"}, {edge, "--role edge or all"}, {rooms, "--role rooms or all"}} {
		if !need.met {
			lines += "  Nobody can play until a node with " + need.what + " joins.\n"
		}
	}
	return lines
}

// leaveCluster hands this node's rooms to others, and then sends its players to them.
func (in *instance) leaveCluster(ctx context.Context) {
	in.node.Stop()
	in.arcade.Doors.Close()
	if in.sshListener != nil {
		_ = in.sshListener.Close() // so that ssh, or a balancer, tries the next address
	}
	in.handOverRooms(ctx)
	in.drain(ctx, "This part of the server stops after your round, within %v. Connect again to play on.")
	in.hub.Close("This part of the server is stopping. Connect again to play on.")
}
