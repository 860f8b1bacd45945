package pace

import "time"

const (
	// fastRate is a megabit a second. A link that carries less is slow.
	fastRate = 125_000
	// firstBurst delays the frames of a link that is just fast enough by one tick.
	firstBurst = 4 << 10
	// jitter is how much later than its size explains a burst may be answered.
	jitter = 40 * time.Millisecond
	// A link is slow after so many shortfalls in a row, each soon after the last.
	maxShortfalls, shortfallsFade = 3, 20 * time.Second
	// It is then left alone, for twice as long each time.
	firstBackoff, longestBackoff = time.Minute, 16 * time.Minute
	// steadyBatch, carried with no queue, shows that a shortfall has passed.
	steadyBatch = 32 << 10
)

// bulk is what is known of a link's room for data besides its frames.
type bulk struct {
	answers int
	// burst is the next size to try, and failed the last that fell short.
	burst, failed int
	shortfalls    int
	shortfallAt   time.Time
	backoff       time.Duration
	slowUntil     time.Time
}

// Spare returns how many bytes the next write may have besides its frame. A probe follows
// that write, and the amount doubles for as long as the answers come in time.
func (p *Pacer) Spare() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The first answer may have queued behind the first screen, so it says little of the path.
	if p.bulk.answers < 2 {
		p.skipped = true // which brings the next probe forward
		return 0
	}
	if p.waiting || p.unprobed.burst || p.congested || p.rate != 0 && p.rate < fastRate {
		return 0
	}
	p.unprobed.burst = true
	return max(p.bulk.burst, firstBurst)
}

// Slow reports whether the link has lately, and more than once, carried under a megabit a second.
func (p *Pacer) Slow(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return now.Before(p.bulk.slowUntil)
}

// judgeSpeed follows adjustRate.
func (p *Pacer) judgeSpeed(now time.Time, queue time.Duration) {
	b, burst := &p.bulk, p.probed.burst && p.probed.last >= firstBurst
	b.answers++
	switch {
	case burst && queue <= jitter+time.Duration(p.probed.last)*time.Second/fastRate:
		b.burst = max(b.burst, 2*p.probed.last)
		if b.burst > 3*b.failed/2 { // a smaller burst proves nothing
			b.shortfalls = 0
		}
	case burst || p.congested && p.rate < fastRate:
		b.failed = p.probed.last
		b.fallShort(now)
	case p.probed.bytes >= steadyBatch && queue < emptyQueue:
		b.shortfalls = 0
	}
	if p.congested {
		b.burst = 0
	}
}

func (b *bulk) fallShort(now time.Time) {
	if now.Sub(b.shortfallAt) > shortfallsFade {
		b.shortfalls = 0
	}
	b.shortfalls, b.shortfallAt = b.shortfalls+1, now
	if b.shortfalls >= maxShortfalls && !now.Before(b.slowUntil) {
		b.backoff = min(max(2*b.backoff, firstBackoff), longestBackoff)
		b.slowUntil, b.shortfalls, b.burst = now.Add(b.backoff), 0, 0
	}
}
