package sim

import "time"

// An Asker is a [Match] that puts questions to its players. That is how a game has
// turns, menus and typed words.
//
// While a question is open the match stands still, unless the question says
// otherwise: Step is called only after an answer, or a change in the seats.
type Asker interface {
	// Ask returns what a seated player is being asked, and changes nothing in the
	// match. With no Text, they are asked nothing.
	Ask(seat Seat) Question
	// Answer plays an answer to what Ask returns now. Step follows.
	Answer(seat Seat, answer Answer)
	// BotAnswer chooses an answer to what Ask returns now. Like Bot, it must not
	// change how the round goes with given inputs and answers.
	BotAnswer(seat Seat, level Level) Answer
}

// A Question is sent to one player alone. If any part of it changes it is a new
// one: its time starts again, and an answer that was on its way is dropped.
type Question struct {
	Text string `json:"Text"`
	// Choices lists at most [MaxChoices]. With none, the player types a line.
	Choices []string `json:"Choices"`
	// Limit, unless it is zero, is how long the player has to answer.
	Limit time.Duration `json:"Limit"`
	// Meanwhile lets the match go on while the question is open.
	Meanwhile bool `json:"Meanwhile"`
}

// An Answer is a player's reply to a [Question].
type Answer struct {
	// Choice is an index of the question's Choices.
	Choice int `json:"Choice"`
	// Line is what was typed: 1 to [MaxText] characters, with no control characters.
	Line string `json:"Line"`
	// Late means that the question's time ran out. The rest is then zero.
	Late bool `json:"Late"`
}

// The server cuts what goes beyond these.
const (
	// MaxText is the most characters in a label, a question, a choice or a typed line.
	MaxText = 80
	// MaxChoices is the most in a question.
	MaxChoices = 64
	// MaxLabels is the most in a scene.
	MaxLabels = 256
)

// Name stands for the name of whoever has the seat, in a label, a question or a
// choice. It is one character, which no player can type. The server puts the name
// in its place.
func (s Seat) Name() string { return string(rune(s)) }
