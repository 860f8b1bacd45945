package pace_test

import (
	"math/rand/v2"
	"time"

	"github.com/hovershell/hovershell/internal/transport/pace"
)

const (
	tick       = time.Second / 30
	probeBytes = 60
	modem      = 32_000 / 8
	ample      = 100e6 / 8
)

// A link is a queue without bound in front of a wire, on a clock of its own.
type link struct {
	roundTrip, jitter time.Duration
	bytesPerSecond    float64
	smallest, largest int // frame sizes
	// packet is how much of a frame may share a packet with the probe before it.
	packet int
	// bulk is how many bytes wait for the link to have room to spare.
	bulk int

	pacer                 pace.Pacer
	random                *rand.Rand
	now, freeAt, answerAt time.Time
}

type outcome struct {
	ticks, frames, probes, bytes int
	worstLag                     time.Duration // the age of a frame as it arrives
}

func (l *link) play(length time.Duration) (got outcome) {
	if l.random == nil {
		l.random, l.now = rand.New(rand.NewPCG(1, 2)), time.Unix(1e9, 0)
	}
	for range length / tick {
		l.now = l.now.Add(tick)
		got.ticks++
		if !l.answerAt.IsZero() && !l.answerAt.After(l.now) {
			l.pacer.Answered(l.answerAt)
			l.answerAt = time.Time{}
		}
		probed := l.pacer.Probe(l.now)
		if probed {
			got.probes++
			l.answerAt = l.carry(probeBytes).Add(l.roundTrip/2 + time.Duration(l.random.Int64N(int64(l.jitter)+1)))
		}
		if l.pacer.Ready(l.now) {
			size := l.smallest + l.random.IntN(l.largest-l.smallest+1)
			if l.bulk > 0 && !l.pacer.Slow(l.now) {
				spare := min(l.pacer.Spare(), 64<<10)
				size, l.bulk = size+spare, l.bulk-spare
			}
			l.pacer.Wrote(l.now, size)
			if probed {
				l.answerAt = l.answerAt.Add(l.timeToSend(min(size, l.packet)))
			}
			got.frames++
			got.bytes += size
			got.worstLag = max(got.worstLag, l.carry(size).Sub(l.now))
		}
	}
	return got
}

// carry returns when the bytes reach the far end.
func (l *link) carry(bytes int) time.Time {
	if l.freeAt.Before(l.now) {
		l.freeAt = l.now
	}
	l.freeAt = l.freeAt.Add(l.timeToSend(bytes))
	return l.freeAt.Add(l.roundTrip / 2)
}

func (l *link) timeToSend(bytes int) time.Duration {
	return time.Duration(float64(bytes) / l.bytesPerSecond * float64(time.Second))
}
