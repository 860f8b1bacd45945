package keys

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Pilot turns one player's keys and mouse into inputs.
//
// Until the terminal has reported a release, a Drive key sets a course that
// holds and a Press key taps its button. After that, both act while held.
type Pilot struct {
	// Send receives each input.
	Send func(sim.Input)
	// Releases is whether the terminal reports them.
	Releases bool

	controls []sim.Control
	held     []heldKey
	input    sim.Input // without the buttons that are held
	clicking bool
}

type heldKey struct {
	place   string
	control *sim.Control
}

// Start takes a game's controls, with nothing pressed.
func (p *Pilot) Start(controls []sim.Control) {
	*p = Pilot{Send: p.Send, controls: controls}
}

// Rebind takes the same game's controls with other keys. A course and a toggle hold.
func (p *Pilot) Rebind(controls []sim.Control) {
	p.ReleaseAll()
	p.controls = controls
}

// Controls returns what Start or Rebind was given.
func (p *Pilot) Controls() []sim.Control { return p.controls }

// Toggled returns the buttons that a Toggle key has left down.
func (p *Pilot) Toggled() sim.Buttons { return p.input.Buttons &^ sim.Assist }

// Press acts on the key at a place, and reports whether it is a control.
func (p *Pilot) Press(place string, repeat bool) bool {
	index := slices.IndexFunc(p.controls, func(c sim.Control) bool { return slices.Contains(c.Keys, place) })
	if index < 0 {
		return false
	}
	control := &p.controls[index]
	if p.Releases && !slices.Contains(p.held, heldKey{place, control}) {
		p.held = append(p.held, heldKey{place, control})
	}
	switch control.Kind {
	case sim.Drive:
		p.input.Move = control.Direction
		if p.Releases && control.Direction != (sim.Direction{}) {
			p.input.Move = p.sum(sim.Drive)
		}
	case sim.Turn:
		p.input.Move = control.Direction
	case sim.Aim:
		p.aimByKeys(control.Direction)
	case sim.Press:
		p.send(control.Button)
	case sim.Toggle:
		if !repeat {
			p.input.Buttons ^= control.Button
		}
	}
	p.send(0)
	return true
}

// Release acts on a key that has come up.
func (p *Pilot) Release(place string) {
	p.Releases = true
	p.held = slices.DeleteFunc(p.held, func(key heldKey) bool { return key.place == place })
	for _, control := range p.controls {
		if !slices.Contains(control.Keys, place) {
			continue
		}
		if control.Kind == sim.Drive {
			p.input.Move = p.sum(sim.Drive)
		}
		if aim := p.sum(sim.Aim); control.Kind == sim.Aim && aim != (sim.Direction{}) {
			p.input.Aim = aim
		}
		p.send(0)
	}
}

// ReleaseAll lets go of everything that is held. A course and a toggle are not.
func (p *Pilot) ReleaseAll() {
	for len(p.held) > 0 {
		p.Release(p.held[0].place)
	}
	if p.clicking {
		p.Click(false)
	}
}

// Point aims exactly, as the mouse does.
func (p *Pilot) Point(aim sim.Direction) {
	if aim != p.input.Aim || p.input.Buttons&sim.Assist != 0 {
		p.input.Aim, p.input.Buttons = aim, p.input.Buttons&^sim.Assist
		p.send(0)
	}
}

// Click holds the main button down, or lets it go.
func (p *Pilot) Click(down bool) {
	p.clicking = down
	p.send(0)
}

// NewRound drops the course and aim of the last round, and keeps what is held
// or toggled.
func (p *Pilot) NewRound() {
	p.input.Move, p.input.Aim = p.sum(sim.Drive), sim.Direction{}
	if len(p.held) > 0 {
		p.send(0)
	}
}

func (p *Pilot) aimByKeys(pressed sim.Direction) {
	p.input.Aim = p.sum(sim.Aim)
	if p.input.Aim == (sim.Direction{}) {
		p.input.Aim = pressed
	}
	p.input.Buttons |= sim.Assist
}

// sum adds up the held keys of a kind. Of two opposite keys, the later wins.
func (p *Pilot) sum(kind sim.ControlKind) (total sim.Direction) {
	for _, key := range p.held {
		if key.control.Kind != kind {
			continue
		}
		if x := key.control.Direction.X; x != 0 {
			total.X = x
		}
		if y := key.control.Direction.Y; y != 0 {
			total.Y = y
		}
	}
	return total
}

func (p *Pilot) send(tapped sim.Buttons) {
	input := p.input
	input.Buttons |= tapped
	if p.clicking {
		input.Buttons |= sim.Fire
	}
	for _, key := range p.held {
		if key.control.Kind == sim.Press {
			input.Buttons |= key.control.Button
		}
	}
	p.Send(input)
}
