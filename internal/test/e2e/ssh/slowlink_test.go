package ssh

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

const fight = "tanks den --bots insane --time 9m"

func TestLatencyIsShownToThePlayerAndTheAdmin(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	ada := person(t, h, "ada")
	ada.Addr = slowlink.Start(t, h.SSH, slowlink.Shape{RoundTrip: 200 * time.Millisecond}).Addr()
	play(t, ada, alone).WaitUntil("a latency of 200 ms or more", regexp.MustCompile(`([2-9]|\d\d)\d\d ms`).MatchString)
	if latency := connection(t, admin, "ada").LatencyMS; latency < 200 {
		t.Errorf("who says %d ms", latency)
	}
}

var clock = regexp.MustCompile(`(\d):(\d\d)`)

func secondsLeft(term *terminal.Terminal) int {
	match := clock.FindStringSubmatch(term.Screen())
	if match == nil {
		return 1 << 30
	}
	minutes, _ := strconv.Atoi(match[1])
	seconds, _ := strconv.Atoi(match[2])
	return minutes*60 + seconds
}

// The lag is how much later the round's clock ticks on the slow screen than on
// a direct one, in each of the 20 seconds that follow the first minute.
func BenchmarkLagAfterAMinuteOn32Kbit(b *testing.B) {
	for _, window := range []terminal.Window{{Width: 80, Height: 24}, {Width: 200, Height: 60}} {
		b.Run(fmt.Sprintf("%dx%d", window.Width, window.Height), func(b *testing.B) {
			h := host.Start(b)
			link := slowlink.Start(b, h.SSH, slowlink.Shape{BitsPerSecond: 32_000})
			direct := play(b, terminal.SSH{Addr: h.SSH}, fight)
			slow := play(b, terminal.SSH{Addr: link.Addr(), Window: window}, fight)
			var lags []time.Duration
			for first := secondsLeft(direct); len(lags) < 20; {
				second := secondsLeft(direct) - 1
				direct.WaitUntil("the next second", func(string) bool { return secondsLeft(direct) <= second })
				ticked := time.Now()
				for _, term := range []*terminal.Terminal{direct, slow} {
					term.Type(string("wasd"[second%4]) + " ")
				}
				if first-second > 60 {
					slow.WaitUntil("the same second", func(string) bool { return secondsLeft(slow) <= second })
					lags = append(lags, time.Since(ticked))
				}
			}
			slices.Sort(lags)
			b.ReportMetric(lags[len(lags)/2].Seconds(), "s-behind-median")
			b.ReportMetric(lags[len(lags)-1].Seconds(), "s-behind-worst")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// A fighter counts what arrives. Frames that arrive together count as one.
type fighter struct {
	frames atomic.Int64
	keys   io.Writer
}

func (f *fighter) Write(data []byte) (int, error) {
	f.frames.Add(1)
	return len(data), nil
}

func newFighter(b *testing.B, address string) *fighter {
	client, err := gossh.Dial("tcp", address, &gossh.ClientConfig{User: "nokey", HostKeyCallback: gossh.InsecureIgnoreHostKey()})
	check(b, err)
	b.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	check(b, err)
	f := new(fighter)
	session.Stdout = f
	f.keys, err = session.StdinPipe()
	check(b, errors.Join(err, session.RequestPty("xterm-256color", 24, 80, nil), session.Start(fight)))
	return f
}

// A tick that changes nothing sends nothing, so eight players keep the picture
// moving, and one of them on a direct link is the baseline.
func BenchmarkFramesWith300msOfRoundTrip(b *testing.B) {
	h := host.Start(b)
	link := slowlink.Start(b, h.SSH, slowlink.Shape{RoundTrip: 300 * time.Millisecond})
	fighters := []*fighter{newFighter(b, link.Addr())}
	for range 7 {
		fighters = append(fighters, newFighter(b, h.SSH))
	}
	far, direct := &fighters[0].frames, &fighters[1].frames
	random := rand.New(rand.NewPCG(1, 1))
	fightFor := func(seconds int) {
		presses := time.NewTicker(time.Second / 2)
		defer presses.Stop()
		for range 2 * seconds {
			for _, f := range fighters {
				_, err := f.keys.Write([]byte{"wasdqezc"[random.IntN(8)], ' '})
				check(b, err)
			}
			<-presses.C
		}
	}
	fightFor(5)
	far.Store(0)
	direct.Store(0)
	began := time.Now()
	fightFor(30)
	b.ReportMetric(float64(far.Load())/time.Since(began).Seconds(), "frames/s")
	b.ReportMetric(float64(direct.Load())/time.Since(began).Seconds(), "direct-frames/s")
	b.ReportMetric(0, "ns/op")
}
