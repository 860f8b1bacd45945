package highlight

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"path/filepath"
	"testing"

	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestTheBestMoment(t *testing.T) {
	const ada, bob, bot = 1, 2, 3
	type kills = []recording.Kill
	for name, c := range map[string]struct {
		kills   kills
		until   int
		caption string
	}{
		"no kill":               {nil, 600, "The finish"},
		"only mishaps":          {kills{{Frame: 100, Victim: ada}, {Frame: 200, Killer: bob, Victim: bob}}, 600, "The finish"},
		"the later of equals":   {kills{{Frame: 100, Killer: ada, Victim: bob}, {Frame: 200, Killer: bob, Victim: ada}}, 210, "bob gets ada"},
		"a bounce":              {kills{{Frame: 100, Killer: ada, Victim: bob, Bounced: true}, {Frame: 200, Killer: bob, Victim: ada}}, 110, "ada gets bob off the wall"},
		"a double":              {kills{{Frame: 100, Killer: ada, Victim: bot}, {Frame: 130, Killer: ada, Victim: bob}, {Frame: 200, Killer: bob, Victim: ada, Bounced: true}}, 140, "ada gets 2 in a row"},
		"two too far apart":     {kills{{Frame: 100, Killer: ada, Victim: bob}, {Frame: 131, Killer: ada, Victim: bot}}, 110, "ada gets bob"},
		"a person, before bots": {kills{{Frame: 100, Killer: ada, Victim: bot}, {Frame: 200, Killer: bot, Victim: ada}, {Frame: 201, Killer: bot, Victim: bob}}, 110, "ada gets player 3"},
		"at the very start":     {kills{{Frame: 0, Killer: ada, Victim: bob}}, 50, "ada gets bob"},
		"at the very end":       {kills{{Frame: 599, Killer: ada, Victim: bob}}, 600, "ada gets bob"},
	} {
		r := &recording.Recording{Kills: c.kills, Summary: recording.Summary{TickRate: 10, Frames: 600, Players: []recording.Player{
			{Number: ada, Name: "ada"}, {Number: bob, Name: "bob"}, {Number: bot, Name: "戦車", Seat: 3, BuiltIn: true},
		}}}
		m := Best(r)
		if m.Until != c.until || m.From != c.until-50 || m.Peak < m.From || m.Peak >= m.Until || m.caption(r) != c.caption {
			t.Errorf("%s: got %+v, %q", name, m, m.caption(r))
		}
	}
}

// The program here has only tanks, so snakes stands for any game that is known by its board alone.
var games = []sim.Game{tanks.Game()}

func sample(t testing.TB, name string) *recording.Recording {
	r, err := recording.ReadFile(filepath.Join("../recording/testdata", name+recording.Extension))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAGIFIsShortSmallAndMoves(t *testing.T) {
	for _, name := range []string{"tanks-ffa", "tanks-survival", "snakes-battle"} {
		r := sample(t, name)
		file, err := GIF(r, games, "Den")
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		hundredths, shown := 0, image.NewRGBA(decoded.Image[0].Rect)
		for i, frame := range decoded.Image {
			hundredths += decoded.Delay[i]
			draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		want := int(min(r.Length(), Length).Seconds()*100) + 100
		if len(file) > 500_000 || len(decoded.Image) < 10 || len(decoded.Image) > 75 || hundredths < want-15 || hundredths > want || !shown.Opaque() {
			t.Errorf("%s: %d bytes, %d frames, %d hundredths of a second", name, len(file), len(decoded.Image), hundredths)
		}
	}
}

// BenchmarkPictures has a seek to the same moment as its baseline.
func BenchmarkPictures(b *testing.B) {
	r := sample(b, "tanks-ffa")
	var baseline float64
	run := func(name string, draw func() ([]byte, error)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				file, err := draw()
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(file))/1000, "KB")
			}
			each := b.Elapsed().Seconds() / float64(b.N)
			if baseline == 0 {
				baseline = each
			}
			b.ReportMetric(each/baseline, "seeks")
		})
	}
	run("seek", func() ([]byte, error) {
		_, err := Peak(r, games)
		return nil, err
	})
	run("card", func() ([]byte, error) {
		view, err := Peak(r, games)
		if err != nil {
			return nil, err
		}
		return picture.Card{Heading: "ada wins"}.PNG(view)
	})
	run("gif", func() ([]byte, error) { return GIF(r, games, "Den") })
}
