package cluster

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

const (
	tickRate = 30
	// ticksAnInput gives each player 3 changes of input a second.
	ticksAnInput = 10
)

// A sight is what a player has seen so far.
type sight struct {
	// state is the newest, and playing the newest of a round in play.
	state, playing *protocol.State
	// played counts the states of a round in play that showed a new tick.
	played int
	// answered counts the inputs that the room has applied.
	answered int
	// rewound is the most ticks by which a round went back, and stood the longest that one stood still.
	rewound int
	stood   time.Duration
	results int
	notices []*protocol.Notice
	// ends says why each of its connections ended.
	ends []error
}

// A player has an account, drives and fires at random, and is always ready for the next round.
type player struct {
	*witness
	name, token string

	mu sync.Mutex
	sight
	moved time.Time
}

func (w *witness) newPlayer(name string) *player {
	return &player{witness: w, name: name, token: rand.Text()}
}

// tanks asks for a room in which two good bots see to it that there are kills.
func tanks(room string, seconds uint32) *protocol.Join {
	return &protocol.Join{Room: room, Seconds: seconds, Bots: "insane", BotCount: 2}
}

// seat enters a room through the first of the edges. A player who has several comes back by the next.
func (w *witness) seat(name string, join *protocol.Join, edges ...*host.Node) *player {
	w.t.Helper()
	p := w.newPlayer(name)
	c, err := p.connect(w.t.Context(), edges[0], join)
	check(w.t, err)
	w.background(func(ctx context.Context) {
		for turn := 1; ctx.Err() == nil; turn++ {
			if c != nil {
				c.play(ctx)
			}
			if len(edges) == 1 || !pause(ctx, time.Second/2) {
				return
			}
			c, _ = p.connect(ctx, edges[turn%len(edges)], join) // that edge may be away too
		}
	})
	return p
}

func (p *player) seen() sight {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sight
}

func (p *player) await(what string, done func(sight) bool) sight {
	p.t.Helper()
	var last sight
	reached := false
	defer func() {
		if !reached {
			p.t.Logf("%s last saw round %d, %s, with %d ticks left; notices %v; ends %v",
				p.name, last.state.GetRound(), last.state.GetPhase(), last.state.GetTicksLeft(), last.notices, last.ends)
		}
	}()
	host.Eventually(p.t, p.name+" to see "+what, func() bool {
		last = p.seen()
		return done(last)
	})
	reached = true
	return last
}

// playOn waits until each player has seen a second more of play, in which the room took their inputs.
func playOn(players ...*player) {
	before := make([]sight, len(players))
	for i, p := range players {
		before[i] = p.seen()
	}
	for i, p := range players {
		p.t.Helper()
		p.await("play go on", func(s sight) bool { return s.played > before[i].played+tickRate && s.answered > before[i].answered+1 })
	}
}

func (p *player) awaitResult() {
	p.t.Helper()
	before := p.seen().results
	p.await("a result", func(s sight) bool { return s.results > before })
}

func (p *player) awaitKill() {
	p.t.Helper()
	p.await("a kill", func(s sight) bool {
		for _, score := range s.state.GetScores() {
			if score.Deaths > 0 && s.state.Phase == "playing" {
				return true
			}
		}
		return false
	})
}

// pause reports whether the time passed before ctx ended.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return true
	case <-ctx.Done():
		return false
	}
}

func (s sight) toldOfOutage() bool {
	return slices.ContainsFunc(s.notices, func(notice *protocol.Notice) bool { return notice.Code == "unavailable" })
}
