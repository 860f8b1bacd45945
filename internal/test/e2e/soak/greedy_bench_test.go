//go:build soak

package soak

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
)

var profiles = flag.String("profiles", "", "a folder for the server's profiles under each greedy crowd")

const (
	// settling lets the bursts be spent, so that the steady cost is measured.
	settling  = 12 * time.Second
	measuring = 15 * time.Second
)

// BenchmarkGreedyAddress compares one greedy address with as many honest
// players, by the server's own processor time and resident memory.
func BenchmarkGreedyAddress(b *testing.B) {
	binary := host.Build(b)
	past, baselines := newHistory(b, binary), map[int]cost{}
	for _, c := range crowds {
		b.Run(c.name, func(b *testing.B) {
			if _, known := baselines[c.terminals]; !known {
				baselines[c.terminals] = measure(b, binary, past, "", func(o origin) { playHonestly(o, c.terminals) })
			}
			honest, visitor := baselines[c.terminals], &greedy{past: past, offer: wstest.NewPeer(b).Offer}
			worst := measure(b, binary, past, c.name, func(o origin) {
				visitor.origin = o
				visitor.run(c)
			})
			if visitor.played.Load() < places || visitor.fetched.Load() < 3<<20 {
				b.Fatalf("the greedy visitor had only %d connections, and fetched %d bytes", visitor.played.Load(), visitor.fetched.Load())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(honest.cores, "honest-cores")
			b.ReportMetric(worst.cores-honest.cores, "extra-cores")
			b.ReportMetric(worst.cores/honest.cores, "x-honest")
			b.ReportMetric(honest.megabytes, "honest-MB")
			b.ReportMetric(worst.megabytes, "MB")
			b.ReportMetric(worst.megabytes-honest.megabytes, "extra-MB")
			b.ReportMetric(worst.visits, "visits")
			b.ReportMetric(worst.frames, "bystander-frames/s")
			b.ReportMetric(worst.frames/honest.frames, "x-honest-frames")
		})
	}
}

type cost struct{ cores, megabytes, visits, frames float64 }

// measure runs a crowd from one address against a new server, beside a bystander
// from another. Memory is the peak, less what the server had before.
func measure(b *testing.B, binary string, past *history, profile string, crowd func(origin)) (c cost) {
	server, metrics := spawn(b, binary, "--data", past.copy(b))
	defer server.Stop()
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	frames := standBy(ctx, b, server)

	resting := sum(get(b, metrics+"/metrics"), "process_resident_memory_bytes")
	follow := func(length time.Duration) (cpu, seen float64, at time.Time) {
		for end := time.Now().Add(length); time.Now().Before(end); {
			<-time.After(time.Second)
			page := get(b, metrics+"/metrics")
			c.megabytes = max(c.megabytes, (sum(page, "process_resident_memory_bytes")-resting)/1e6)
			cpu, c.visits = sum(page, "process_cpu_seconds_total"), sum(page, "hovershell_connections")-1
		}
		return cpu, float64(frames.Load()), time.Now()
	}
	running.Go(func() { crowd(origin{ctx, server, net.IPv4(127, 1, 0, 1)}) })
	cpuBefore, seenBefore, began := follow(settling)
	if profile != "" && *profiles != "" {
		defer saveProfile(b, metrics+"/debug/pprof/heap", profile+".heap")
		running.Go(func() {
			saveProfile(b, fmt.Sprint(metrics, "/debug/pprof/profile?seconds=", measuring.Seconds()-2), profile+".cpu")
		})
	}
	cpu, seen, ended := follow(measuring)
	seconds := ended.Sub(began).Seconds()
	c.cores, c.frames = (cpu-cpuBefore)/seconds, (seen-seenBefore)/seconds
	return c
}

func saveProfile(b *testing.B, url, name string) {
	if err := os.WriteFile(filepath.Join(*profiles, name), []byte(get(b, url)), 0o600); err != nil {
		b.Error(err)
	}
}

// standBy plays in a room of its own until the context ends, and counts its frames.
func standBy(ctx context.Context, tb testing.TB, server *host.Host) *atomic.Int64 {
	frames := new(atomic.Int64)
	bystander, err := client.Dial(ctx, server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	if err == nil {
		_, err = bystander.Join(ctx, &protocol.Join{Name: "bystander", Room: "aside"})
	}
	must(tb, err)
	go func() {
		_ = bystander.Run(ctx, func(packet protocol.Packet) error {
			if _, isFrame := packet.Message.(*protocol.State); isFrame {
				frames.Add(1)
			}
			return nil
		})
	}()
	return frames
}

// playHonestly fills the same places with quick matches and front pages. A
// terminal of 80 by 24 gets four keys a second, and a socket an input a tick.
func playHonestly(o origin, terminals int) {
	var all sync.WaitGroup
	defer all.Wait()
	for number := range perAddress {
		all.Go(func() { watch(o) })
		all.Go(func() {
			if name := fmt.Sprint("honest", number); number < terminals {
				typeHonestly(o, name)
			} else if s, err := o.socket("/ws"); err == nil && s.send(protocol.ActionJoin, &protocol.Join{Name: name}) == nil {
				go s.discard()
				o.every(time.Second/30, func(turn int) error {
					return s.send(protocol.ActionTanksInput, &protocol.Input{MoveX: int32(turn/20%3 - 1), MoveY: int32(turn/50%3 - 1), Buttons: 3})
				})
			}
		})
		<-time.After(20 * time.Millisecond)
	}
}

func typeHonestly(o origin, name string) {
	c, err := o.ssh(name, newKey())
	if err != nil {
		return
	}
	if _, keyboard, err := openScreen(c, "xterm-256color", 80, 24, "tanks"); err == nil {
		o.every(time.Second/4, func(turn int) error {
			_, err := io.WriteString(keyboard, string("w a s d "[turn%8]))
			return err
		})
	}
}
