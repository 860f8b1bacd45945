package rating

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

// A Placing is what a round means for a player's personal best, and for their place on its mode's board.
type Placing struct {
	// Lasting is false for a daily board.
	Lasting bool `json:"lasting,omitzero"`
	// Barred says why the run cannot count, if it cannot.
	Barred Bar `json:"barred,omitzero"`
	// Medal is what the run has earned. The one after it is Next, which takes the score Needed.
	Medal  sim.Medal   `json:"medal,omitzero"`
	Next   sim.Medal   `json:"next,omitzero"`
	Needed round.Score `json:"needed,omitzero"`
	// Counts means that the store will fill in the rest.
	Counts bool `json:"counts,omitzero"`
	// Rank is that of their best run, or the one that this run would have had. It is zero until known.
	Rank    int `json:"rank,omitzero"`
	Players int `json:"players,omitzero"`
	// Best is their score on the board, and Improved says that it is this run's.
	Best     round.Score `json:"bestScore,omitzero"`
	Improved bool        `json:"improved,omitzero"`
	// Beaten is the personal best that this round has beaten, if it has. In a daily mode, that is the best of all days.
	Beaten round.Score `json:"beaten,omitzero"`
}

// A Bar keeps a run off the board.
type Bar int

// The bars.
const (
	OtherOptions Bar = iota + 1
	NoPoints
	NoAccount
	NoTime
)

func placingOf(result *round.Result, s round.Standing) Placing {
	p := Placing{Lasting: result.Records, Medal: s.Medal}
	switch _, scored := result.Score(s); {
	case !result.Daily && !result.Records:
		return p
	case result.Board() == round.Board{}:
		p.Barred = OtherOptions
	case !scored && result.Timed:
		p.Barred = NoTime
	case !scored:
		p.Barred = NoPoints
	case s.ID <= 0:
		p.Barred = NoAccount
	default:
		p.Counts = true
	}
	for medal := sim.Gold; medal > s.Medal; medal-- {
		if needed := result.Medals[medal]; needed != (round.Score{}) {
			p.Next, p.Needed = medal, needed
		}
	}
	return p
}

// OnBoard reports whether the player has a run on the board.
func (p Placing) OnBoard() bool { return p.Best != round.Score{} }

// Lines tells the player their medal, how the run ranks, and of a personal best, as far as there are any.
func (p Placing) Lines() []string {
	lines := []string{p.medalLine(), p.boardLine()}
	if p.Beaten != (round.Score{}) && !p.Lasting {
		lines = append(lines, fmt.Sprintf("A personal best! It was %v.", p.Beaten))
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// Explain is [Placing.Lines] as one text.
func (p Placing) Explain() string { return strings.Join(p.Lines(), "\n") }

func (p Placing) medalLine() string {
	var sentences []string
	if p.Medal != sim.NoMedal {
		sentences = append(sentences, fmt.Sprintf("A %v medal!", p.Medal))
	}
	if p.Next != sim.NoMedal {
		sentences = append(sentences, fmt.Sprintf("For %v: %v.", p.Next, p.Needed))
	}
	return strings.Join(sentences, " ")
}

func (p Placing) boardLine() string {
	board, best, rank := "daily board", "Your best today", fmt.Sprintf("Daily board: #%d of %d.", p.Rank, p.Players)
	if p.Lasting {
		board, best, rank = "board", "Your best", fmt.Sprintf("Board: #%d of %d.", p.Rank, p.Players)
	}
	switch {
	case p.Barred == OtherOptions && p.Lasting:
		return "Not on the board: more time, or other options."
	case p.Barred == OtherOptions:
		return "Not on the daily board: another map, or more time."
	case p.Improved && p.Lasting && p.Beaten != round.Score{}:
		return fmt.Sprintf("A personal best! It was %s. %s", p.Beaten.Label(), rank)
	case p.Improved:
		return best + "! " + rank
	case p.OnBoard():
		return fmt.Sprintf("%s is %s. %s", best, p.Best.Label(), rank)
	case p.Barred == NoPoints:
		return "Score a point to get on the " + board + "."
	case p.Barred == NoTime:
		return "Finish the run to get on the " + board + "."
	case p.Barred == NoAccount && p.Rank > 0:
		return fmt.Sprintf("With a name, you would be #%d on the %s.", p.Rank, board)
	case p.Barred == NoAccount:
		return "A guest is not on the " + board + "."
	case p.Counts:
		return "Your run goes on the " + board + " once it is saved."
	}
	return ""
}
