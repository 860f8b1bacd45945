// Package health answers /healthz, for a server or for any node of a cluster.
package health

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster"
)

const ok, degraded, stopping = "ok", "degraded", "stopping"

type report struct {
	Status  string `json:"status"`
	Message string `json:"message,omitempty"`
	Warning string `json:"warning,omitempty"`
	Node    string `json:"node,omitempty"`
	Role    string `json:"role,omitempty"`
	Region  string `json:"region,omitempty"`
	Home    bool   `json:"home,omitempty"`
	Nodes   int    `json:"nodes,omitempty"`
}

// Handler answers 200 while this process can do its own job, and otherwise 503.
func Handler(a *arcade.Arcade) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		r := check(a)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		if r.Status != ok {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_ = json.NewEncoder(w).Encode(r) // it fails only if the client has gone
	})
}

func check(a *arcade.Arcade) report {
	r, fault := report{Status: ok}, a.Health()
	var warnings []string
	if a.Warning != nil && a.Warning() != "" {
		warnings = append(warnings, a.Warning())
	}
	if node := a.Cluster; node != nil {
		self, peers := node.Self, node.Peers()
		r.Node, r.Role, r.Region, r.Home, r.Nodes = self.Name, self.Role(), self.Region, self.Home, len(peers)
		switch {
		case !node.Connected():
			fault = errors.New("NATS is out of reach")
		case fault != nil && !self.Home && (!self.Edge || node.HomeInReach()):
			// Rooms go on without the home, and newcomers come in while its database takes no writes.
			warnings, fault = append(warnings, "results wait: "+fault.Error()), nil
		}
		if !slices.ContainsFunc(peers, func(p cluster.Peer) bool { return p.Rooms && !p.Stopping }) {
			warnings = append(warnings, "no node in reach takes new rooms")
		}
	}
	if a.Doors.Check() != nil {
		r.Status = stopping
	} else if fault != nil {
		r.Status, r.Message = degraded, fault.Error()
	}
	r.Warning = strings.Join(warnings, "; ")
	return r
}
