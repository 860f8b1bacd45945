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
	past, offer := newHistory(t, binary), wstest.NewPeer(t).Offer
	for name, load := range map[string]func(g *greedy, number int){
		"busy": func(g *greedy, number int) { g.run(crowds[number%len(crowds)]) },
		// With no room open no tick runs late, so only the memory turns these away.
		"hoarding": func(g *greedy, _ int) { g.hoard() },
	} {
		t.Run(name, func(t *testing.T) {
			server, metrics := spawn(t, confined(t, binary), "--data", past.copy(t))
			if !strings.Contains(server.Output(), "max_players=400") {
				t.Fatal("the server has not planned for 512 MiB")
			}
			bystander, err := client.Dial(t.Context(), server.WebSocket(), client.Options{})
			must(t, err)
			defer bystander.Close()
			_, err = bystander.Ask(t.Context(), protocol.ActionHello, &protocol.Hello{}, nil)
			must(t, err)

			ctx, cancel := context.WithTimeout(t.Context(), 45*time.Second)
			defer cancel()
			var crowd sync.WaitGroup
			for number := range greedyAddresses {
				crowd.Go(func() {
					load(&greedy{origin: origin{ctx, server, net.IPv4(127, 1, 0, byte(1+number))}, past: past, offer: offer}, number)
				})
			}
			var peak, visits float64
			var slowest time.Duration
			origin{ctx: ctx}.every(time.Second, func(int) error {
				page := get(t, metrics+"/metrics")
				peak, visits = max(peak, sum(page, "process_resident_memory_bytes")), max(visits, sum(page, "hovershell_connections"))
				asked := time.Now()
				_, err := bystander.Ask(t.Context(), protocol.ActionListRooms, &protocol.ListRooms{}, nil)
				slowest = max(slowest, time.Since(asked))
				must(t, err)
				return nil
			})
			crowd.Wait()
			t.Logf("at most %.0f MB, and %.0f visits; the bystander waited at most %v", peak/1e6, visits, slowest)
			for line := range strings.Lines(server.Output()) {
				if strings.Contains(line, "memory") {
					t.Log(strings.TrimSpace(line))
				}
			}
			if peak > smallMemory {
				t.Error("the server took too much memory")
			}
			host.Eventually(t, "a newcomer to get in again", func() bool { return letsIn(t.Context(), server) })
		})
	}
}

func letsIn(ctx context.Context, server *host.Host) bool {
	c, err := client.Dial(ctx, server.WebSocket(), client.Options{})
	if err == nil {
		defer c.Close()
		_, err = c.Join(ctx, &protocol.Join{})
	}
	return err == nil
}

// hoard holds what takes most memory for the least work: answers that it never reads, and terminals.
// Those start small, and all grow to their largest once they are in.
func (g *greedy) hoard() {
	var all sync.WaitGroup
	defer all.Wait()
	all.Go(func() {
		g.every(time.Second, func(int) error {
			g.neverRead(g.origin)
			return nil
		})
	})
	grow := time.Now().Add(20 * time.Second)
	for range perAddress {
		all.Go(func() {
			c, err := g.ssh("hoarder", newKey())
			if err != nil {
				return
			}
			session, _, err := openScreen(c, "xterm-256color", 80, 24, "menu")
			if err != nil {
				return
			}
			select {
			case <-time.After(time.Until(grow)):
				_ = session.WindowChange(120, 400)
			case <-g.ctx.Done():
			}
		})
	}
}
