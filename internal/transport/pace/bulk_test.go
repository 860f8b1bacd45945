package pace_test

import (
	"testing"
	"time"
)

func TestBulkFillsAFastLinkAndSparesASlowOne(t *testing.T) {
	const images = 300_000
	for _, c := range []struct {
		name string
		link *link
		fast bool
	}{
		{"nearby", &link{roundTrip: 10 * time.Millisecond, bytesPerSecond: ample}, true},
		{"overseas", &link{roundTrip: 200 * time.Millisecond, jitter: 30 * time.Millisecond, bytesPerSecond: ample}, true},
		{"2 Mbit/s", &link{roundTrip: 40 * time.Millisecond, bytesPerSecond: 2e6 / 8}, true},
		{"500 kbit/s", &link{roundTrip: 40 * time.Millisecond, bytesPerSecond: 500e3 / 8}, false},
		{"128 kbit/s", &link{roundTrip: 40 * time.Millisecond, bytesPerSecond: 128e3 / 8}, false},
	} {
		l := c.link
		l.smallest, l.largest, l.bulk = 150, 300, images
		got := l.play(30 * time.Second)
		if slow := l.pacer.Slow(l.now); slow == c.fast || (l.bulk <= 0) != c.fast || got.worstLag > l.roundTrip/2+350*time.Millisecond {
			t.Errorf("%s: slow is %v, %d bytes are left, and frames were %v late", c.name, slow, l.bulk, got.worstLag)
		}
	}
}

func TestALinkThatSlowsIsFoundOutAndTriedAgainLater(t *testing.T) {
	l := &link{roundTrip: 40 * time.Millisecond, bytesPerSecond: ample, smallest: 1200, largest: 1800}
	l.play(10 * time.Second)
	l.freeAt = l.now.Add(2 * time.Second)
	l.play(10 * time.Second)
	if l.pacer.Slow(l.now) {
		t.Error("one stall counts as a slow link")
	}
	l.bytesPerSecond = 128e3 / 8
	l.play(30 * time.Second)
	if !l.pacer.Slow(l.now) {
		t.Error("not found to be slow")
	}
	l.bytesPerSecond = ample
	l.play(2 * time.Minute)
	if l.pacer.Slow(l.now) {
		t.Error("still counts as slow")
	}
}
