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
	// lead is the ticks that are played before the moment. If gate is set, each waits for it.
	lead int
	gate chan struct{}
}

func openStudio(t *testing.T, wanted func(*sim.Scene) bool) *studio {
	s, rules := &studio{wanted: wanted, lead: 60}, tanks.Game()
	game := rules
	game.New = func(settings sim.Settings) sim.Match {
		return &posed{Match: rules.New(settings), studio: s, settings: settings}
	}
	s.Host = host.StartServer(t, server.New(game))
	return s
}

func (s *studio) play(t *testing.T) {
	s.cued.Store(true)
	host.Eventually(t, "the wanted moment", s.stopped.Load)
}

// film plays a few ticks before each frame is taken. The room's clock stops meanwhile.
func (s *studio) film(frames, ticksEach int, take func(frame int)) {
	s.gate = make(chan struct{})
	defer close(s.gate)
	s.cued.Store(true)
	for frame := range frames {
		for range ticksEach {
			s.gate <- struct{}{}
		}
		take(frame)
	}
}

type posed struct {
	sim.Match
	*studio
	settings sim.Settings
	seated   sim.BySeat[bool]
	left     int
}

func (p *posed) Join(seat sim.Seat) {
	p.seated[seat] = true
	p.Match.Join(seat)
}

func (p *posed) Leave(seat sim.Seat) {
	p.seated[seat] = false
	p.Match.Leave(seat)
}

// Bot keeps the room from drawing on the bots' random numbers, which would change the rehearsed moment.
func (p *posed) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

func (p *posed) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	if !p.cued.Load() || p.stopped.Load() {
		return nil
	}
	if p.left == 0 {
		p.left = p.rehearse(p.lead)
		for p.restart(); p.left > p.lead; p.left-- {
			p.advance()
		}
	}
	if p.gate != nil {
		<-p.gate
	}
	p.left--
	p.stopped.Store(p.left == 0)
	return p.advance()
}

// rehearse tries seeds until one has the wanted moment, and returns its tick.
func (p *posed) rehearse(earliest int) int {
	for p.settings.Seed = 1; p.settings.Seed < 300; p.settings.Seed++ {
		p.restart()
		for tick := 1; tick < 5400 && !p.Over(); tick++ {
			var scene sim.Scene
			p.advance()
			p.Paint(&scene)
			if tick >= earliest && p.wanted(&scene) {
				return tick
			}
		}
	}
	panic("the wanted moment never comes")
}

func (p *posed) restart() {
	p.Match = tanks.Game().New(p.settings)
	for seat, seated := range p.seated {
		if seated {
			p.Match.Join(sim.Seat(seat))
		}
	}
}

func (p *posed) advance() []sim.Kill {
	var inputs sim.BySeat[sim.Input]
	for seat, seated := range p.seated {
		if seated {
			inputs[seat] = p.Match.Bot(sim.Seat(seat), sim.Normal)
		}
	}
	return p.Match.Step(&inputs)
}
