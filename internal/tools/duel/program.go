package duel

import (
	"context"
	"fmt"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/tools/duel/process"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

const (
	// lastWordTime keeps the connection open for an answer to the last state.
	lastWordTime = 200 * time.Millisecond
	// exitTime is how long a command has to end by itself after its round.
	exitTime = time.Second
)

// A program is a command that plays one round. Each round has a new process, so
// that no result depends on which rounds came before it.
type program struct {
	*side
	bout     *bout
	process  *process.Process
	output   *process.Output
	listener *listener
	started  time.Time
	// conn is the one that has joined.
	conn *conn
	// requestID is that of the message being served, until it is answered.
	requestID uint32
	// refused is the latest error that it was sent.
	refused string
	// hungUp is a kind of forfeit.
	hungUp bool

	queue   intake.Queue
	terrain sim.Terrain
	// answered is the ID of the last question that it answered.
	answered uint32
	pacing
}

func (b *bout) start(s *side) (p *program, err error) {
	p = &program{side: s, bout: b, output: new(process.Output), started: time.Now(), pacing: pacing{saved: mostSaved}}
	if b.Verbose {
		p.output.Show = func(line string) { b.console.print(fmt.Sprintf("round %d, %s: %s", b.number, s.name, line)) }
	}
	if p.listener, err = listen(b.table); err != nil {
		return nil, err
	}
	if p.process, err = process.Start(s.command, environment(p.listener), p.output); err != nil {
		p.listener.close()
		return nil, err
	}
	return p, nil
}

// fail keeps the first reason for a forfeit.
func (p *program) fail(format string, args ...any) {
	if p.forfeit == "" {
		p.forfeit = fmt.Sprintf(format, args...)
	}
}

func (p *program) timeOut(what string) {
	p.failLate("it %s %v (see --patience)", what, p.bout.Patience)
}

// failLate is fail for a forfeit that has cost the duel time.
func (p *program) failLate(format string, args ...any) {
	if p.forfeit == "" {
		p.timeouts.Add(1)
		p.timedOut = true
		p.fail(format, args...)
	}
}

func (p *program) awaitJoin(ctx context.Context) {
	deadline := time.NewTimer(time.Until(p.started.Add(p.bout.Patience)))
	defer deadline.Stop()
	joined := func() bool { return p.conn != nil }
	for !joined() && p.forfeit == "" {
		select {
		case m := <-p.listener.inbox:
			p.receive(m)
		case <-p.process.Ended():
			p.receiveWaiting(joined)
			if !joined() {
				p.fail("it %s before it joined", p.process.Ending())
			}
		case <-deadline.C:
			p.receiveWaiting(joined)
			if joined() {
				return
			} else if p.listener.reached.Load() {
				p.timeOut("connected, but did not join within")
			}
			p.timeOut("did not connect to $HOVERSHELL_URL within")
		case <-ctx.Done():
			return
		}
	}
}

// receiveWaiting takes the messages that have come already, until it has enough.
func (p *program) receiveWaiting(enough func() bool) {
	for n := len(p.listener.inbox); n > 0 && !enough(); n-- {
		p.receive(<-p.listener.inbox)
	}
}

func (p *program) send(to *conn, action protocol.Action, body proto.Message) {
	if p.timedOut {
		return
	}
	if stuck, err := to.send(action, body, p.bout.Patience); stuck {
		p.timeOut("read nothing for")
	} else if err != nil {
		p.fail("the game sent it what cannot be encoded: %v", err)
	}
}

// sayBye cannot fail: the result stands, whatever the bot does now.
func (p *program) sayBye(ctx context.Context) {
	if p.conn == nil || p.forfeit != "" {
		return
	}
	_, _ = p.conn.send(protocol.ActionBye, &protocol.Bye{Code: "finished", Message: "The round is over."}, exitTime)
	select {
	case <-p.listener.inbox:
	case <-time.After(lastWordTime):
	case <-ctx.Done():
	}
	p.conn.finish()
}

// stop waits until ctx ends for a command that may be about to exit, and then kills it.
func (p *program) stop(ctx context.Context) {
	p.listener.discard()
	if p.forfeit == "" || p.hungUp {
		select {
		case <-p.process.Ended():
			if p.hungUp {
				p.forfeit += ", and it " + p.process.Ending()
			}
		case <-ctx.Done():
		}
	}
	p.process.Kill()
	p.listener.close()
	lines := p.output.Close()
	if p.forfeit != "" {
		if p.refused != "" {
			lines = append(lines, "The last error that it caused: "+p.refused)
		}
		if p.process.NotFound() {
			lines = append(lines, "A bot is easy, normal, insane or a command.")
		}
		p.detail = strings.Join(lines, "\n")
	}
}
