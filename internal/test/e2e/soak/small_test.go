//go:build soak

package soak

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
)

var cgroup = flag.String("cgroup", "", "the folder of a cgroup of 512 MiB, for the small server. Without one, GOMEMLIMIT stands in")

const (
	smallMemory     = 512 << 20
	greedyAddresses = 16
)

// confined returns a program that runs the binary with little memory.
func confined(t *testing.T, binary string) string {
	limit := "export GOMEMLIMIT=308MiB"
	if *cgroup != "" {
		limit = fmt.Sprintf("echo $$ > '%s/cgroup.procs' || exit", *cgroup)
	}
	script := filepath.Join(t.TempDir(), "confined")
	must(t, os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\n%s\nexec '%s' \"$@\"\n", limit, binary), 0o700))
	return script
}

func TestASmallServerOutlastsManyGreedyAddresses(t *testing.T) {
	binary := host.Build(t)
	past := newHistory(t, binary)
	server, metrics := spawn(t, confined(t, binary), "--data", past.copy(t))
	if !strings.Contains(server.Output(), "max_players=400") {
		t.Fatal("the server has not planned for 512 MiB")
	}

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	frames := standBy(ctx, t, server)
	var crowd sync.WaitGroup
	offer := wstest.NewPeer(t).Offer
	for number := range greedyAddresses {
		worst := &greedy{origin: origin{ctx, server, net.IPv4(127, 1, 0, byte(1+number))}, past: past, offer: offer}
		crowd.Go(func() { worst.run(crowds[number%len(crowds)]) })
	}
	var peak, visits, late float64
	origin{ctx: ctx}.every(time.Second, func(int) error {
		page := get(t, metrics+"/metrics")
		peak, visits = max(peak, sum(page, "process_resident_memory_bytes")), max(visits, sum(page, "hovershell_connections"))
		if deadline, _ := ctx.Deadline(); time.Until(deadline) > 10*time.Second {
			late = float64(frames.Load())
		}
		return nil
	})
	crowd.Wait()
	t.Logf("at most %.0f MB, and %.0f visits", peak/1e6, visits)
	if peak > smallMemory || float64(frames.Load()) == late {
		t.Error("the server took too much memory, or dropped the bystander")
	}
	host.Eventually(t, "a newcomer to get in again", func() bool {
		c, err := client.Dial(t.Context(), server.WebSocket(), client.Options{})
		if err == nil {
			defer c.Close()
			_, err = c.Join(t.Context(), &protocol.Join{})
		}
		return err == nil
	})
	for line := range strings.Lines(server.Output()) {
		if strings.Contains(line, "memory") {
			t.Log(strings.TrimSpace(line))
		}
	}
}
