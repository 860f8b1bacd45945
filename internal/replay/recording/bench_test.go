package recording_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// fullRounds last three minutes, with eight seats taken.
var fullRounds = map[string]session{
	"tanks-people": {game: tanks.Game(), people: 8},
	"tanks-bots":   {game: tanks.Game(), options: spec.Options{Bots: sim.Insane}, bots: 8},
	"ctf-people":   {game: tanks.Game(), options: spec.Options{Mode: "ctf"}, people: 8},
	"snakes-bots":  {game: snakes.Game(), options: spec.Options{Mode: snakes.Game().Modes[0].Name, RoundTime: 3 * time.Minute}, bots: 8},
}

// BenchmarkRecording gives a file's size, and the recorder's time beside the round's own.
func BenchmarkRecording(b *testing.B) {
	for name, s := range fullRounds {
		b.Run(name, func(b *testing.B) {
			var recorded time.Duration
			ticks := 0
			for b.Loop() {
				recorder := recording.NewRecorder(&s.game)
				s.play(func(r *round.Round, scene *sim.Scene, kills []sim.Kill) {
					began := time.Now()
					recorder.Tick(r, scene, kills)
					recorded, ticks = recorded+time.Since(began), ticks+1
				})
			}
			b.ReportMetric(float64(recorded.Microseconds())/float64(ticks), "µs/tick")
			b.ReportMetric(float64(recorded)/float64(b.Elapsed()-recorded), "x-rules")
			b.ReportMetric(float64(len(s.record(b)))/1000, "KB")
		})
	}
}

// BenchmarkWorstSeek goes to the last frame of a part that is not open.
func BenchmarkWorstSeek(b *testing.B) {
	r, frame := read(b, fullRounds["tanks-people"].record(b)), new(delta.Frame)
	for b.Loop() {
		if err := r.Cursor().Read(r.Parts[0].Frames+r.Parts[1].Frames-1, frame); err != nil {
			b.Fatal(err)
		}
	}
}
