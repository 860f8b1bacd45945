package tournament_test

import (
	"fmt"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// withLeagues returns a server with leagues of 64, whose entrants are all away.
func withLeagues(b *testing.B, leagues int, noShowTime time.Duration) *arcade.Arcade {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	log := slog.New(slog.DiscardHandler)
	db, err := store.Open(b.TempDir(), log)
	must(err)
	a := arcade.New(arcade.Config{Hub: hub.New(engine.New(engine.Config{Games: []sim.Game{site.Push}})), Store: db, Log: log})
	a.Director.NoShowTime = noShowTime
	must(a.Tournaments.Open(b.Context()))
	b.Cleanup(func() {
		a.Tournaments.Close()
		a.Hub.Close("bye")
		must(db.Close())
	})
	var last tournament.Actor
	for league := range leagues {
		for i := range bracket.MaxEntrants {
			name := fmt.Sprint("p", league, "x", i)
			account, err := db.Register(b.Context(), name, false, store.Credential{Kind: store.Key, Secret: name})
			must(err)
			last = tournament.Actor{Account: bracket.Account{ID: account.ID, Name: name}, Admin: true}
			if i == 0 {
				must(a.Tournaments.Create(b.Context(), last, bracket.Plan{Name: fmt.Sprint("cup", league), Format: bracket.League}))
			}
			must(site.Err(a.Tournaments.AddEntrant(b.Context(), last, fmt.Sprint("cup", league))))
		}
	}
	for league := range leagues {
		must(site.Err(a.Tournaments.Order(b.Context(), last, &protocol.OrderTournament{Tournament: fmt.Sprint("cup", league), Order: "start"})))
	}
	return a
}

// BenchmarkDocument compares a league's JSON, as it is served, with writing it out each time.
func BenchmarkDocument(b *testing.B) {
	a := withLeagues(b, 1, time.Hour)
	format := tournament.Format{Name: "JSON", Write: func(shown *protocol.Tournament) (string, error) {
		data, err := tournament.JSON(shown)
		return string(data), err
	}}
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			shown, err := a.Tournaments.Show(b.Context(), "cup0")
			if err != nil || site.Err(format.Write(shown)) != nil {
				b.Fatal("no document", err)
			}
		}
	})
	b.Run("kept", func(b *testing.B) {
		for b.Loop() {
			if _, err := a.Tournaments.Document(b.Context(), limits.Payer{}, "cup0", format); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkForfeits lists the tournaments for 10 s of waves of forfeits, and reports the longest wait and the heap.
func BenchmarkForfeits(b *testing.B) {
	for _, leagues := range []int{1, 20, 200} {
		b.Run(fmt.Sprint(leagues), func(b *testing.B) {
			a := withLeagues(b, leagues, time.Second)
			var longest time.Duration
			for b.Loop() {
				for end := time.Now().Add(10 * time.Second); time.Now().Before(end); <-time.After(5 * time.Millisecond) {
					began := time.Now()
					if _, err := a.Tournaments.List(b.Context(), tournament.Actor{}); err != nil {
						b.Fatal(err)
					}
					longest = max(longest, time.Since(began))
				}
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(longest.Seconds()*1000, "ms-longest-wait")
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-heap")
		})
	}
}
