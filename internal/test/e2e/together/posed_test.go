//go:build screenshot

package together

import (
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A studio serves tanks with a bot at every seat's controls. Its round waits for
// a cue, plays the two seconds before a wanted moment, and stops there, so that
// every client shows the same tick.
type studio struct {
	*host.Host
	wanted        func(*sim.Scene) bool
	cued, stopped atomic.Bool
}

func openStudio(t *testing.T, wanted func(*sim.Scene) bool) *studio {
	s, rules := &studio{wanted: wanted}, tanks.Game()
	game := rules
	game.New = func(settings sim.Settings) sim.Match {
		settings.Seed = 1
		return &posed{Match: rules.New(settings), rehearsal: rules.New(settings), studio: s}
	}
	s.Host = host.StartServer(t, server.New(game))
	return s
}

func (s *studio) play(t *testing.T) {
	s.cued.Store(true)
	host.Eventually(t, "the wanted moment", s.stopped.Load)
}

type posed struct {
	sim.Match
	*studio
	rehearsal sim.Match // a twin, which is played ahead to find the moment
	seated    sim.BySeat[bool]
	left      int
}

func (p *posed) Join(seat sim.Seat) {
	p.seated[seat] = true
	p.Match.Join(seat)
	p.rehearsal.Join(seat)
}

func (p *posed) Leave(seat sim.Seat) {
	p.seated[seat] = false
	p.Match.Leave(seat)
	p.rehearsal.Leave(seat)
}

func (p *posed) Step(*sim.BySeat[sim.Input]) (kills []sim.Kill) {
	const shown, longest = 60, 100_000
	if !p.cued.Load() || p.stopped.Load() {
		return nil
	}
	if p.left == 0 {
		for scene := new(sim.Scene); p.left < shown || !p.wanted(scene); p.left++ {
			if p.rehearsal.Over() || p.left > longest {
				panic("the wanted moment never comes")
			}
			p.advance(p.rehearsal)
			*scene = sim.Scene{}
			p.rehearsal.Paint(scene)
		}
		for ; p.left > shown; p.left-- {
			p.advance(p.Match)
		}
	}
	p.left--
	p.stopped.Store(p.left == 0)
	return p.advance(p.Match)
}

func (p *posed) advance(match sim.Match) []sim.Kill {
	var inputs sim.BySeat[sim.Input]
	for seat, seated := range p.seated {
		if seated {
			inputs[seat] = match.Bot(sim.Seat(seat), sim.Normal)
		}
	}
	return match.Step(&inputs)
}
