package sshapp

import (
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/pace"
)

// retryInterval is how soon a refused frame is offered again. It is longer
// than a tick, so in a match the next tick comes first.
const retryInterval = 100 * time.Millisecond

// A viewer is whoever a link draws for.
type viewer interface {
	Nudge()
	SetLatency(time.Duration)
	CountSent(bytes int)
}

// A link writes to a session's terminal at the pace that the client
// acknowledges. Write and Ready are for one goroutine.
type link struct {
	channel gossh.Channel
	viewer  viewer
	pacer   pace.Pacer
	due     chan struct{}
	retry   *time.Timer
	began   time.Time
	// writingSince counts from began, and is zero between writes.
	writingSince atomic.Int64
}

func newLink(channel gossh.Channel, viewer viewer) *link {
	l := &link{channel: channel, viewer: viewer, due: make(chan struct{}, 1), began: time.Now()}
	l.retry = time.AfterFunc(retryInterval, viewer.Nudge)
	l.retry.Stop()
	return l
}

func (l *link) Write(data []byte) (int, error) {
	now := time.Now()
	l.writingSince.Store(int64(now.Sub(l.began)))
	n, err := l.channel.Write(data)
	l.writingSince.Store(0)
	l.pacer.Wrote(now, n)
	l.viewer.CountSent(n)
	// Another goroutine sends the probe. Asked for after a frame, it has a
	// whole tick to go out ahead of the next one.
	l.probeIfDue(now)
	return n, err
}

// Ready reports whether the client has kept up with what was written.
func (l *link) Ready() bool {
	now := time.Now()
	if l.pacer.Ready(now) {
		return true
	}
	l.probeIfDue(now)
	l.retry.Reset(retryInterval)
	return false
}

func (l *link) probeIfDue(now time.Time) {
	if l.pacer.Probe(now) {
		l.due <- struct{}{} // never blocks: the pacer allows one probe at a time
	}
}

// probe sends the probes until the channel closes. It calls alive after each
// answer, with how long the write in progress has been stuck: a client whose
// terminal has stopped still answers.
func (l *link) probe(closed <-chan struct{}, alive func(stuck time.Duration)) {
	quiet := time.NewTimer(quietProbeInterval)
	defer quiet.Stop()
	for l.probeIfDue(time.Now()); ; quiet.Reset(quietProbeInterval) {
		select {
		case <-closed:
			return
		case <-quiet.C:
			l.probeIfDue(time.Now())
		case <-l.due:
			// Clients refuse this request, and a refusal is an answer.
			if _, err := l.channel.SendRequest("keepalive@openssh.com", true, nil); err != nil {
				return
			}
			now := time.Now()
			l.pacer.Answered(now)
			l.viewer.SetLatency(l.pacer.RoundTrip())
			alive(l.stuck(now))
		}
	}
}

func (l *link) stuck(now time.Time) time.Duration {
	since := time.Duration(l.writingSince.Load())
	if since == 0 {
		return 0
	}
	return now.Sub(l.began) - since
}
