// Package health answers /healthz, for a server or for any node of a cluster, and gives admins an overview.
package health

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/stats"
)

const ok, degraded, stopping = "ok", "degraded", "stopping"

type report struct {
	Status  string `json:"status"`
	Message string `json:"message,omitempty"`
	Warning string `json:"warning,omitempty"`
	stats.Place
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
	h := a.Peers.Nodes.Health(a.Health())
	r, warnings := report{Status: ok, Place: h.Place}, h.Warnings
	if a.Warning != nil && a.Warning() != "" {
		warnings = append([]string{a.Warning()}, warnings...)
	}
	if a.Admission.Check() != nil {
		r.Status = stopping
	} else if h.Fault != nil {
		r.Status, r.Message = degraded, h.Fault.Error()
	}
	r.Warning = strings.Join(warnings, "; ")
	return r
}
