package tui

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

// A sink is a link that says when it has had a second of writes.
type sink struct {
	writes int
	warm   *sync.WaitGroup
}

func (s *sink) Ready() bool   { return true }
func (s *sink) KeepStep(bool) {}
func (s *sink) Flush()        {}

func (s *sink) Write(data []byte) (int, error) {
	s.writes++
	if s.writes == 30 {
		s.warm.Done()
	}
	return len(data), nil
}

// BenchmarkSessionMemory reports the live heap and stacks of a player in a match,
// with their share of the room, and without SSH.
func BenchmarkSessionMemory(b *testing.B) {
	log := slog.New(slog.DiscardHandler)
	db, err := store.Open(b.TempDir(), log)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	for _, size := range []Size{{80, 24}, {200, 60}} {
		b.Run(fmt.Sprintf("%dx%d", size.Width, size.Height), func(b *testing.B) {
			for b.Loop() {
				hub := hub.New(engine.New(engine.Config{Games: []sim.Game{tanks.Game()}}))
				b.ReportMetric(bytesAPlayer(b, arcade.New(arcade.Config{Hub: hub, Store: db, Log: log}), size)/1000, "kB/player")
				hub.Close("done")
			}
		})
	}
}

func bytesAPlayer(b *testing.B, host *arcade.Arcade, size Size) float64 {
	const players = 200
	var warm, running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	before := bytesInUse()
	for i := range players {
		wanted := room.Request{Room: fmt.Sprint("room-", i/2)}
		visit, err := host.Admit(accounts.Caller{})
		if err == nil {
			err = visit.Join(wanted)
		}
		if err != nil {
			b.Fatal(err)
		}
		input, keyboard := io.Pipe()
		warm.Add(1)
		running.Go(func() {
			defer keyboard.Close()
			Run(ctx, visit, Terminal{Input: input, Link: &sink{warm: &warm}, Size: size}, request.Screen{Join: &wanted})
		})
	}
	warm.Wait()
	return (bytesInUse() - before) / players
}

func bytesInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}
