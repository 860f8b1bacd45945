package monitor

import (
	"fmt"
	"strings"
)

// Greeting tells whoever starts a node who is there, and what is missing for a game.
func (n Nodes) Greeting() string {
	var names []string
	var edge, rooms bool
	for _, peer := range n.Node.Peers() {
		names, edge, rooms = append(names, fmt.Sprintf("%s (%s)", peer.Name, roleOf(peer))), edge || peer.Edge, rooms || peer.Rooms
	}
	lines := fmt.Sprintf("  This node:      %s\n  The cluster:    %s\n", n.Node.Self.Name, strings.Join(names, ", "))
	for _, need := range []struct {
		met  bool
		what string
	}{{n.Node.HomeInReach(), "--home"}, {edge, "--role edge or all"}, {rooms, "--role rooms or all"}} {
		if !need.met {
			lines += "  Nobody can play until a node with " + need.what + " joins.\n"
		}
	}
	return lines
}
