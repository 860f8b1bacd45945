package round

import (
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Setup is all that is settled before a round starts.
type Setup struct {
	// ID tells the round from every other that a server has played.
	ID   int64     `json:"id,omitzero"`
	Room spec.Room `json:"room,omitzero"`
	Map  sim.Map   `json:"map,omitzero"`
	Seed uint64    `json:"seed,omitzero"`
	// Day is the one whose board the round counts for, if any.
	Day Day `json:"day,omitzero"`
	// Levels, where they are not empty, replace the room's for built-in bots.
	Levels sim.BySeat[sim.Level] `json:"levels,omitzero"`
}

// A Round is one match and the account of who did what in it.
type Round struct {
	game    *sim.Game
	match   sim.Match // nil until it is first painted or stepped
	journal Journal
	tally   tally
	ending  ending
	rules   Rules // zero until Run has found them

	// lineup and inputs are those of the last step, and stepped adds the bots' inputs.
	lineup          Lineup
	inputs, stepped sim.BySeat[sim.Input]
	desks           sim.BySeat[desk]
	waited          int  // ticks that had no step
	acted           bool // a person has given an input

	// These are for checksums.
	scratch []byte
	view    sim.Scene
}

type ending int

const (
	notEnded ending = iota
	timeUp
	decided   // by the game's own rules
	leftAlone // one side remains, in a room without bots
	cutShort
)

// New returns a round that has not started. It runs none of the game's code.
func New(game *sim.Game, setup Setup) *Round {
	mode := setup.Room.ModeOf(game)
	return &Round{
		game: game, journal: Journal{Setup: setup},
		tally: tally{mode: mode, tickRate: game.TickRate, people: map[int64]*entry{}, tracked: setup.Day != 0 || mode.Records && setup.fair(game)},
	}
}

// Paint fills in an empty scene without playing. Before the first step, it shows
// the opening position for a lineup.
func (r *Round) Paint(lineup Lineup, scene *sim.Scene) {
	if !r.Started() && (r.match == nil || lineup != r.lineup) {
		r.match, r.lineup = r.newMatch(), lineup
		for seat, occupant := range lineup {
			if occupant.Player != (Player{}) {
				r.match.Join(sim.Seat(seat))
			}
		}
	}
	r.match.Paint(scene)
	r.tally.addCarried(&scene.Scores)
}

func (r *Round) newMatch() sim.Match {
	return r.game.New(sim.Settings{Mode: r.tally.mode, Map: r.journal.Map, Seed: r.journal.Seed, Options: r.journal.Room.Extra})
}

// Step plays one tick of a round that is not over, and paints it on an empty
// scene. The kills are good until the next step.
func (r *Round) Step(lineup Lineup, inputs *sim.BySeat[sim.Input], scene *sim.Scene) []sim.Kill {
	if !r.Started() {
		// Starting afresh keeps whoever came and went while waiting out of the journal.
		r.match, r.lineup = r.newMatch(), Lineup{}
	}
	due := r.recordAnswers()
	r.record(&lineup, inputs)
	r.seat(&lineup, r.match)
	r.spareNewcomers(&lineup, inputs)
	answered := r.takeAnswers(&due)
	for seat, e := range r.tally.seated {
		switch {
		case e == nil:
			r.stepped[seat] = sim.Input{}
		case e.Player == BuiltIn:
			r.stepped[seat] = r.match.Bot(e.Seat, r.botLevel(e.Seat))
		default:
			r.stepped[seat] = inputs[seat]
		}
	}
	kills := r.match.Step(&r.stepped)
	over := r.match.Over()
	r.Paint(lineup, scene)
	r.tally.count(kills, scene)
	r.noteBots()
	r.askAll()
	r.recordScene(scene, answered)
	r.ending = r.endingAfterStep(over)
	if r.Over() {
		for _, e := range r.tally.seated {
			e.takeFigures(r.match)
		}
	}
	return kills
}

func (r *Round) endingAfterStep(over bool) ending {
	sides, present := r.tally.sides()
	switch withoutBots := r.journal.Room.Bots == spec.NoBots; {
	case withoutBots && sides == 0:
		return cutShort
	case withoutBots && sides == 1 && present && r.tally.contested:
		return leftAlone
	case over:
		return decided
	case r.outOfTime():
		return timeUp
	}
	return notEnded
}

// CutShort ends a round that nobody is to win, with whoever is still in it. It
// asks the game only for figures, and does without them if the game is what failed.
func (r *Round) CutShort(lineup Lineup) {
	r.takeLastFigures()
	r.seat(&lineup, nil)
	r.ending = cutShort
}

// Setup returns what the round was made with.
func (r *Round) Setup() Setup { return r.journal.Setup }

// Started reports whether a step has begun.
func (r *Round) Started() bool { return r.journal.Ticks > 0 }

// Over reports whether the round has its [Round.Result].
func (r *Round) Over() bool { return r.ending != notEnded }

// Standing says how a seat is doing, among those who are seated. It has no name.
func (r *Round) Standing(seat sim.Seat) Standing {
	if e := r.tally.seated[seat]; e != nil {
		return e.Standing
	}
	return Standing{}
}

// Away reports whether the player in a seat has lost their connection.
func (r *Round) Away(seat sim.Seat) bool { return r.lineup[seat].Away }

// TeamPoints includes the points of those who have left. It is indexed by [sim.Team].
func (r *Round) TeamPoints() [3]int { return r.tally.teamPoints }

// HasScored reports whether the player in a seat, or their team, has points.
func (r *Round) HasScored(seat sim.Seat) bool {
	own := r.Standing(seat)
	return own.Points > 0 || own.Team != sim.NoTeam && r.tally.teamPoints[own.Team] > 0
}

// HasPeople reports whether the result is sure to have someone other than built-in bots.
func (r *Round) HasPeople() bool { return r.tally.hasPeople }
