package pace_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/transport/pace"
)

const ms = time.Millisecond

func forEachFrameSize(t *testing.T, roundTrips []time.Duration, test func(*testing.T, *link)) {
	for _, roundTrip := range roundTrips {
		for _, size := range [][2]int{{300, 300}, {300, 900}, {1200, 1200}, {300, 2500}, {2500, 2500}} {
			t.Run(fmt.Sprint(roundTrip, size), func(t *testing.T) {
				test(t, &link{roundTrip: roundTrip, bytesPerSecond: ample, smallest: size[0], largest: size[1]})
			})
		}
	}
}

func wantFresh(t *testing.T, l *link) {
	t.Helper()
	got := l.play(time.Minute)
	if got.worstLag > time.Second {
		t.Errorf("a frame arrived %v late", got.worstLag)
	}
	if got.bytes < modem*60/2 {
		t.Errorf("used under half of the link: %+v", got)
	}
}

func wantEveryFrame(t *testing.T, l *link) {
	t.Helper()
	got := l.play(time.Minute)
	if got.frames != got.ticks || got.probes > 66 {
		t.Errorf("want every frame, and about a probe a second: %+v", got)
	}
}

func TestSlowLinkStaysFresh(t *testing.T) {
	forEachFrameSize(t, []time.Duration{ms, 60 * ms, 300 * ms}, func(t *testing.T, l *link) {
		l.bytesPerSecond = modem
		l.play(20 * time.Second)
		wantFresh(t, l)
	})
}

func TestSlowLinkStaysFreshWhenProbesSharePackets(t *testing.T) {
	forEachFrameSize(t, []time.Duration{60 * ms}, func(t *testing.T, l *link) {
		l.bytesPerSecond, l.packet = modem, 1400
		l.play(20 * time.Second)
		wantFresh(t, l)
	})
}

func TestFastLinkGetsEveryFrame(t *testing.T) {
	forEachFrameSize(t, []time.Duration{ms, 300 * ms}, func(t *testing.T, l *link) {
		l.jitter = 80 * ms
		wantEveryFrame(t, l)
		if got := l.pacer.RoundTrip(); got < l.roundTrip || got > l.roundTrip+l.jitter+ms {
			t.Errorf("round trip is %v", got)
		}
	})
}

func TestLinkTurnsSlowAndRecovers(t *testing.T) {
	forEachFrameSize(t, []time.Duration{20 * ms, 300 * ms}, func(t *testing.T, l *link) {
		l.play(10 * time.Second)
		l.bytesPerSecond = modem
		l.play(45 * time.Second)
		wantFresh(t, l)
		l.bytesPerSecond = ample
		l.play(5 * time.Second)
		wantEveryFrame(t, l)
	})
}

func TestLongerPathIsNotTakenForCongestion(t *testing.T) {
	forEachFrameSize(t, []time.Duration{20 * ms}, func(t *testing.T, l *link) {
		l.play(10 * time.Second)
		l.roundTrip = 600 * ms
		l.play(15 * time.Second)
		wantEveryFrame(t, l)
	})
}

func TestSilentPeerGetsFewFrames(t *testing.T) {
	for _, before := range []time.Duration{0, 10 * time.Second} {
		l := &link{roundTrip: 20 * ms, bytesPerSecond: ample, smallest: 2500, largest: 2500}
		l.play(before)
		l.roundTrip = time.Hour
		if got := l.play(time.Minute); got.frames > 40 || got.probes != 1 {
			t.Errorf("after %v of play: %+v", before, got)
		}
		if got := l.pacer.Unanswered(l.now); got < 58*time.Second {
			t.Errorf("unanswered for %v", got)
		}
	}
}

func TestUnaskedAnswerIsIgnored(t *testing.T) {
	var pacer pace.Pacer
	now := time.Unix(1e9, 0)
	pacer.Answered(now)
	if pacer.RoundTrip() != 0 || pacer.Unanswered(now) != 0 || !pacer.Ready(now) {
		t.Error("an answer with no probe changed the pacer")
	}
}

func TestASparingPacerProbesAMenuLessThanAGame(t *testing.T) {
	for gap, want := range map[time.Duration]int{500 * ms: 3, 50 * ms: 12} {
		pacer, start, probes := pace.Pacer{Sparing: true}, time.Now(), 0
		for now := start; now.Sub(start) < 12*time.Second; now = now.Add(gap) {
			pacer.Wrote(now, 20)
			if pacer.Probe(now) {
				probes++
				pacer.Answered(now.Add(ms))
			}
		}
		if probes != want {
			t.Errorf("with a write each %v, 12 s had %d probes, want %d", gap, probes, want)
		}
	}
}
