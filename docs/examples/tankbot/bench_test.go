package main

import (
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

// BenchmarkDuel plays a round on each of the six maps from both seats. It gives the
// time that they would take live over the time that passed, and over the CPU time of
// the duel and its commands.
func BenchmarkDuel(b *testing.B) {
	const rounds = 12
	example := filepath.Join(b.TempDir(), "tankbot")
	if out, err := exec.Command("go", "build", "-o", example, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, bot := range []string{"insane", example} {
		b.Run(filepath.Base(bot), func(b *testing.B) {
			before, args := cpuTime(b), []string{"duel", "tanks", bot, "normal", "--rounds", strconv.Itoa(rounds)}
			for b.Loop() {
				var forfeits strings.Builder
				if err := server.New(tanks.Game()).Run(b.Context(), args, io.Discard, &forfeits); err != nil || forfeits.Len() > 0 {
					b.Fatalf("%v\n%s", err, &forfeits)
				}
			}
			live := float64(b.N*rounds) * tanks.Game().RoundTime.Seconds()
			b.ReportMetric(live/b.Elapsed().Seconds(), "live/wall")
			b.ReportMetric(live/(cpuTime(b)-before).Seconds(), "live/cpu")
		})
	}
}

func cpuTime(b *testing.B) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
