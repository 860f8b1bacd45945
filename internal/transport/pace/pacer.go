package pace

import (
	"sync"
	"time"
)

const (
	// calmInterval is the time between probes on a link that keeps up.
	calmInterval = time.Second
	// These are for [Pacer.Sparing].
	fewWrites, sparseInterval = 8, 4 * time.Second
	// firstBatch is how many bytes an unproven link gets between probes.
	firstBatch = 1024
	// negligibleBytes is a line of chat or so, which delays a probe very little.
	negligibleBytes = 256
	// Queueing shorter than emptyQueue is noise, and longer than longQueue is congestion.
	emptyQueue = 20 * time.Millisecond
	longQueue  = 150 * time.Millisecond
	// overdue is how late an answer may be before frames stop altogether.
	overdue = 250 * time.Millisecond
	// remeasureAfter is how long congestion is believed before the queue is
	// emptied to see whether the path has simply become longer.
	remeasureAfter = 5 * time.Second
	// Rates are in bytes a second.
	slowestRate = 1000
	fastestRate = 10 << 20
)

// A Pacer follows one connection, with one probe in flight at a time. Its zero
// value is ready, and it is safe for concurrent use.
type Pacer struct {
	// Sparing makes the next probe wait longer while few writes follow one, as in a menu.
	// A probe costs more than a write.
	Sparing bool

	mu sync.Mutex

	unprobed   batch // written since the latest probe
	probed     batch // written between the two latest probes
	probedAt   time.Time
	waiting    bool
	answeredAt time.Time

	roundTrip  time.Duration // smoothed, with queueing
	path       time.Duration // the round trip with no queue
	measuredAt time.Time     // when path was last confirmed
	congested  bool

	rate    float64   // zero until the link has shown a limit
	freeAt  time.Time // when the link should have sent all that it was given
	proven  int       // twice the largest batch carried since the last congestion
	calm    int       // answers that met no queue since the last congestion
	skipped bool      // a frame was refused since the latest probe

	bulk bulk
}

type batch struct {
	bytes, writes int
	began         time.Time
	last          int  // the size of the latest write
	burst         bool // Spare has allowed one
}

// Probe reports whether to send a probe now, and counts it as sent. Call it
// before each frame, sent or skipped, and now and then on a quiet connection.
func (p *Pacer) Probe(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	interval := calmInterval
	if p.Sparing && p.unprobed.writes < fewWrites {
		interval = sparseInterval
	}
	due := now.Sub(p.probedAt) >= interval ||
		p.unprobed.bytes >= max(p.proven, firstBatch) ||
		(p.skipped || p.unprobed.burst) && p.unprobed.bytes > 0 ||
		p.remeasuring(now)
	if p.waiting || !due {
		return false
	}
	p.probed, p.unprobed = p.unprobed, batch{}
	p.probedAt, p.waiting, p.skipped = now, true, false
	return true
}

// Ready reports whether a frame may be sent now. If not, skip it.
func (p *Pacer) Ready(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	late := p.waiting && !p.answeredAt.IsZero() && now.Sub(p.probedAt) > p.path+overdue
	unknown := p.answeredAt.IsZero() && p.unprobed.bytes > 32*firstBatch
	if late || unknown || p.remeasuring(now) || p.freeAt.Sub(now) > emptyQueue {
		p.skipped = true
		return false
	}
	return true
}

// Wrote records bytes written to the connection, whether a frame or not.
func (p *Pacer) Wrote(now time.Time, bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unprobed.bytes == 0 {
		p.unprobed.began = now
	}
	p.unprobed.bytes += bytes
	p.unprobed.writes++
	p.unprobed.last = bytes
	p.freeAt = later(p.freeAt, now).Add(p.timeToSend(bytes))
}

// Answered records the answer to the probe in flight, if there is one.
func (p *Pacer) Answered(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.waiting {
		return
	}
	sample := now.Sub(p.probedAt)
	if p.answeredAt.IsZero() {
		p.roundTrip, p.path = sample, sample
	}
	p.roundTrip += (sample - p.roundTrip) / 4
	// What follows a probe can delay it too, when both go in one packet.
	if alone := p.probed.bytes+p.unprobed.bytes < negligibleBytes; alone || sample < p.path {
		p.path = sample
	}
	if sample-p.path < emptyQueue {
		p.measuredAt = now
	}
	p.adjustRate(now, sample-p.path)
	p.judgeSpeed(now, sample-p.path)
	p.freeAt = now.Add(p.timeToSend(p.unprobed.bytes) - p.path)
	p.waiting, p.answeredAt = false, now
}

// RoundTrip returns the smoothed time that probes take, or zero before the
// first answer.
func (p *Pacer) RoundTrip() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.roundTrip
}

// Unanswered returns how long the probe in flight has waited, or zero.
func (p *Pacer) Unanswered(now time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.waiting {
		return 0
	}
	return now.Sub(p.probedAt)
}

func (p *Pacer) adjustRate(now time.Time, queue time.Duration) {
	p.congested = queue > longQueue
	if p.congested {
		// The link cannot have started on this batch before it was written, or
		// before it had finished the previous one.
		busy := now.Sub(later(p.answeredAt, p.probed.began.Add(p.path)))
		p.rate = max(slowestRate, 0.9*float64(p.probed.bytes)/busy.Seconds())
		p.proven, p.calm = 0, 0
		return
	}
	p.proven = max(p.proven, 2*p.probed.bytes)
	if queue < emptyQueue && p.probed.bytes > 0 {
		p.calm++
	}
	// Careful near the limit last seen, and bolder the longer it fails to show.
	p.rate *= min(2, 1.05+0.01*float64(p.calm*p.calm))
	if p.rate > fastestRate {
		p.rate = 0
	}
}

// remeasuring means that frames wait until a probe has had the link to itself.
func (p *Pacer) remeasuring(now time.Time) bool {
	return p.congested && now.Sub(p.measuredAt) > remeasureAfter
}

func (p *Pacer) timeToSend(bytes int) time.Duration {
	if p.rate == 0 {
		return 0
	}
	return time.Duration(float64(bytes) / p.rate * float64(time.Second))
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
