package spec_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

var usual = spec.Options{Game: "tanks", Mode: "ffa", Bots: sim.Normal, Seats: 8, RoundTime: 3 * time.Minute}

func TestOneWordSetsTheLevelOrTheNumberOfBots(t *testing.T) {
	o := usual
	for _, step := range [][2]string{{"3", "3 normal bots"}, {"EASY", "3 easy bots"}, {"0", "no bots"}, {"1", "1 normal bot"}, {"auto", "normal bots"}} {
		var err error
		if o, err = o.With("bots", step[0]); err != nil || o.String() != "tanks ffa, any map, 8 seats, "+step[1]+", 3:00" {
			t.Errorf("after bots %s: %v, %v", step[0], o, err)
		}
	}
}

func FuzzWhatIsSetCanBeSetAgain(f *testing.F) {
	for _, pair := range [][2]string{{"seats", "2"}, {"seats", "-1"}, {"time", "90s"}, {"seconds", "45"}, {"bots", "off"}, {"bot-count", "7"}, {"map", "Quarry"}, {"", ""}} {
		f.Add(pair[0], pair[1])
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		set, err := usual.With(name, value)
		if err != nil || set.Map == "any" || set.Bots == "" {
			return
		}
		if set.Seats < 1 || set.BotCount < 0 || set.RoundTime <= 0 {
			t.Fatalf("%s %q gave %+v", name, value, set)
		}
		var again spec.Options
		for pair := range slices.Chunk(set.Settings(), 2) {
			if again, err = again.With(pair[0], pair[1]); err != nil {
				t.Fatal(err)
			}
		}
		if again = again.After(again, new(sim.Game{Modes: []sim.Mode{{Name: again.Mode}}})); again != set {
			t.Errorf("%q gave %+v, not %+v", set.Settings(), again, set)
		}
	})
}
