package sshapp

import (
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/transport/pace"
	"github.com/hovershell/hovershell/internal/transport/tcp"
)

// retryInterval is how soon a refused frame is offered again. It is longer
// than a tick, so in a match the next tick comes first.
const retryInterval = 100 * time.Millisecond

// firstAnswerWait is how long frames wait for a client that has answered no probe yet.
// Some never do, and only their socket paces them.
const firstAnswerWait = time.Second

// A viewer is whoever a link draws for.
type viewer interface {
	Nudge()
	BeforeStep(read func() bool)
	SetLatency(time.Duration)
	CountSent(bytes int)
}

// A link writes to a session's terminal at the pace that the client
// acknowledges. All but probe is for one goroutine.
type link struct {
	channel gossh.Channel
	ticked  tcp.Ticked
	inStep  bool
	viewer  viewer
	pacer   pace.Pacer
	due     chan struct{}
	retry   *time.Timer
	began   time.Time
	// writingSince counts from began, and is zero between writes.
	writingSince atomic.Int64
	answered     atomic.Bool
}

func newLink(channel gossh.Channel, ticked tcp.Ticked, viewer viewer) *link {
	l := &link{channel: channel, ticked: ticked, viewer: viewer, pacer: pace.Pacer{Sparing: true}, due: make(chan struct{}, 1), began: time.Now()}
	l.retry = time.AfterFunc(retryInterval, viewer.Nudge)
	l.retry.Stop()
	return l
}

// KeepStep has the connection read just before each of the room's steps, and keep its
// replies for the frame that follows. Otherwise each of the 50 decoy packets that
// OpenSSH sends in a second would wake the server, and draw a packet in reply.
func (l *link) KeepStep(wanted bool) {
	if wanted == l.inStep {
		return
	}
	l.inStep = wanted
	if wanted {
		l.viewer.BeforeStep(l.ticked.Gather)
	} else {
		l.viewer.BeforeStep(nil)
		l.ticked.Resume()
	}
}

// Flush sends the replies for which no frame has come.
func (l *link) Flush() { l.ticked.Flush() }

func (l *link) Write(data []byte) (int, error) {
	l.ticked.Release()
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
	if l.pacer.Ready(now) || !l.answered.Load() && l.pacer.Unanswered(now) > firstAnswerWait {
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
// terminal has stopped still answers. Until the first answer, it calls alive at
// intervals, and the loss of the client is left for TCP to find.
func (l *link) probe(closed <-chan struct{}, alive func(stuck time.Duration)) {
	l.presumeAlive(closed, alive)
	quiet := time.NewTimer(quietProbeInterval)
	defer quiet.Stop()
	for l.probeIfDue(time.Now()); ; quiet.Reset(quietProbeInterval) {
		select {
		case <-closed:
			return
		case <-quiet.C:
			l.probeIfDue(time.Now())
		case <-l.due:
			if l.roundTrip() != nil {
				return
			}
			now := time.Now()
			l.pacer.Answered(now)
			l.answered.Store(true)
			l.viewer.SetLatency(l.pacer.RoundTrip())
			alive(l.stuck(now))
		}
	}
}

func (l *link) presumeAlive(closed <-chan struct{}, alive func(stuck time.Duration)) {
	time.AfterFunc(quietProbeInterval, func() {
		select {
		case <-closed:
		default:
			if !l.answered.Load() {
				alive(l.stuck(time.Now()))
				l.presumeAlive(closed, alive)
			}
		}
	})
}

// roundTrip reads at once meanwhile, or the wait for a tick would count as latency.
func (l *link) roundTrip() error {
	l.ticked.Hurry()
	defer l.ticked.Relax()
	// Clients refuse this request, and a refusal is an answer.
	_, err := l.channel.SendRequest("keepalive@openssh.com", true, nil)
	return err
}

func (l *link) stuck(now time.Time) time.Duration {
	since := time.Duration(l.writingSince.Load())
	if since == 0 {
		return 0
	}
	return now.Sub(l.began) - since
}
