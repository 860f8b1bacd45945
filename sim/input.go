package sim

import "time"

// An Input is what a player, person or bot, wants to do. It stays in force
// until the next one, or until a new round begins.
type Input struct {
	// Seq numbers a player's inputs. Frames report the last one applied.
	Seq uint32
	// Move is where to go. Zero asks for no thrust, or for no turn.
	Move Direction
	// Aim is where to point. Zero leaves the aim as it is.
	Aim     Direction
	Buttons Buttons
	// Lag is by how many ticks the player's picture trailed the match, for a game
	// that makes up for it. The server sets it, to at most [MaxLag].
	Lag uint8
}

// MaxLag is the most delay that is made up for.
const MaxLag = 150 * time.Millisecond

// A Direction points across the board, with X to the right and Y down. Its
// length has no meaning.
type Direction struct {
	X, Y int16
}

// Buttons is a set of buttons that are down. A game may give its own meaning
// to the bits that are not named here.
type Buttons uint16

const (
	// Fire is the main button, which the mouse and the touch screen press too.
	Fire Buttons = 1 << iota
	// Assist marks an aim that came from keys, which a game may help along.
	Assist
)

// A Control binds keys to a part of the [Input].
type Control struct {
	// Name identifies the control in saved key bindings, such as "drive up".
	Name string
	// Label is a word for help screens, where controls with the same label
	// share a line.
	Label string
	// Keys are named by their place on a US keyboard: "a" to "z", "0" to "9",
	// "up", "down", "left", "right" and "space". "r" is kept for Ready.
	Keys []string
	Kind ControlKind
	// Direction is for [Drive], [Turn] and [Aim].
	Direction Direction
	// Button is for [Press] and [Toggle].
	Button Buttons
}

// A ControlKind says how a control's keys act.
type ControlKind string

const (
	// Drive sets Move while held. Where releases are not reported, it sets a
	// course that holds until the next one.
	Drive ControlKind = "drive"
	// Turn sets Move when pressed, and ignores the release.
	Turn ControlKind = "turn"
	// Aim sets Aim, with [Assist].
	Aim ControlKind = "aim"
	// Press holds a button down, or taps it where releases are not reported.
	Press ControlKind = "press"
	// Toggle holds a button down until it is pressed again.
	Toggle ControlKind = "toggle"
)

// Turns returns the controls of a game that is steered on a grid, by the arrows
// or by W A S D.
func Turns() []Control {
	turn := func(arrow, letter string, x, y int16) Control {
		return Control{Name: "turn " + arrow, Label: "turn", Keys: []string{arrow, letter}, Kind: Turn, Direction: Direction{x, y}}
	}
	return []Control{turn("up", "w", 0, -1), turn("left", "a", -1, 0), turn("down", "s", 0, 1), turn("right", "d", 1, 0)}
}
