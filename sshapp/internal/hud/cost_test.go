package hud

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func TestAFullRoomOfTanksAveragesUnder250BytesATick(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	for mode := range game.Modes {
		for index, arena := range game.Maps {
			recording, name := record(game, mode, index, 900), game.Modes[mode].Name+" on "+arena.Name
			for _, seat := range []sim.Seat{1, sim.Nobody} {
				mean := meanBytes(newViewer(&game, seat, 80, 24, look256), recording)
				t.Logf("%s, seat %d: %d bytes", name, seat, mean)
				if mean >= 250 {
					t.Errorf("%s takes %d bytes a tick for seat %d", name, mean, seat)
				}
			}
		}
	}
}

func meanBytes(v *viewer, recording []tick) int {
	v.see(recording[0])
	total := 0
	for _, tick := range recording[1:] {
		total += len(v.see(tick))
	}
	return total / (len(recording) - 1)
}

func TestSpectatorsWithOtherWindowsShareOnePatch(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	first, second := newViewer(&game, 0, 80, 24, look256), newViewer(&game, 0, 100, 30, look256)
	alone := newViewer(&game, 0, 100, 30, look256)
	for i, tick := range record(game, 0, 0, 200) {
		first.see(tick)
		shared := second.see(tick)
		tick.frame = again(tick.frame)
		if own := alone.see(tick); !bytes.Equal(shared, own) {
			t.Fatalf("tick %d: shared %q, alone %q", i, shared, own)
		}
	}
	if !reflect.ValueOf(second.display.Patch()).Elem().IsZero() {
		t.Error("the second spectator encoded a patch of its own")
	}
}

// BenchmarkTick reports the cost of drawing for one viewer of a fight of eight.
// It takes in each viewer's share of the room's patch.
func BenchmarkTick(b *testing.B) {
	game := tanks.Game()
	recording := record(game, 0, 0, 1800)
	for _, c := range []struct {
		name                   string
		viewers, width, height int
		depth                  screen.Depth
	}{
		{"room of 8 at 80x24", 8, 80, 24, screen.Colors256},
		{"room of 8 at 120x35", 8, 120, 35, screen.Colors256},
		{"room of 8 at 200x60", 8, 200, 60, screen.Colors256},
		{"room of 8 in true colour", 8, 80, 24, screen.TrueColor},
		{"alone at 80x24", 1, 80, 24, screen.Colors256},
		{"508 viewers at 80x24", 508, 80, 24, screen.Colors256},
	} {
		b.Run(c.name, func(b *testing.B) {
			viewers := make([]*viewer, c.viewers)
			for i := range viewers {
				seat := sim.Seat(i + 1)
				if seat > sim.MaxSeats {
					seat = sim.Nobody
				}
				viewers[i] = newViewer(&game, seat, c.width, c.height, screen.Look{Depth: c.depth})
				viewers[i].see(recording[0])
			}
			var now tick
			drawn, sent := 0, 0
			for ; b.Loop(); drawn++ {
				if drawn%len(viewers) == 0 {
					now = recording[(1+drawn/len(viewers))%len(recording)]
					now.frame = again(now.frame)
				}
				sent += len(viewers[drawn%len(viewers)].see(now))
			}
			b.ReportMetric(float64(sent)/float64(drawn), "bytes/tick")
		})
	}
}
