package sim

import (
	"math/rand/v2"
	"time"
)

// A Game is the description that rooms and front ends work from.
type Game struct {
	// Name is the word in `ssh -t HOST name`: lower-case letters and digits.
	Name string
	// Summary is one short line for menus.
	Summary string
	// TickRate is the number of steps a second, from 1 to 60.
	TickRate int
	// Seats is the most players in a match, at most [MaxSeats].
	Seats int
	// FillTo is the number of players that bots bring a room up to.
	FillTo int
	// RoundTime is the default length of a round. With zero, a round has no clock.
	RoundTime time.Duration
	// Countdown is how long the opening position is shown before the first step.
	Countdown time.Duration
	// Modes lists at least one way to play. The first is the default.
	Modes []Mode
	// Maps are played in turn. A game may have none.
	Maps []Map
	// DailyMaps take turns by the day in a daily mode. With nil, they are the Maps that
	// the game came with: those of a host may change in the middle of a day.
	DailyMaps []Map
	// Options are the game's own, beside those that every room has.
	Options []Option
	// CheckMap says what is wrong with a map that a host supplies, and on
	// which line. It is nil in a game that takes no such maps.
	CheckMap func(text string) error
	// Unsuited, which may be nil, says why a mode cannot be played on a map, such as "it has
	// no course", or nothing if it can. Menus ask it often. See [Game.MapsFor].
	Unsuited func(mode Mode, arena Map) string
	// Controls turn keys into an [Input], in every front end. An [Asker] may have none.
	Controls []Control
	// Legend tells a newcomer what the things on the board are.
	Legend []Piece
	// Goals are things to do that teach the game, in the order in which they are
	// suggested. Bests are the personal bests that it keeps, beside those of its boards.
	Goals []Goal
	Bests []Best
	// Detail, which may be nil, paints a scene again for a terminal that has room
	// for more: on a board that is halves/2 times as wide and as high, with halves
	// from 3 to 8. It may be called from any goroutine. Without it, the scene's
	// own board is magnified.
	Detail func(board *Board, scene *Scene, halves int)
	// Landmarks, which may be nil, lists what a small window points to when it is out of
	// view, besides the players. It may be called from any goroutine, and with a scene from
	// an older release or a stranger's file. Without it, the window points to the rare
	// pixels that are neither Ground nor a player's.
	Landmarks func(scene *Scene) []Landmark
	// Repaint, which may be nil, paints a scene's board from the rest of the scene, as
	// Paint did. Replays then leave the board out, and are much smaller. It may be called
	// from any goroutine. The scene may come from an older release or a stranger's file:
	// Repaint takes out of it whatever the game cannot paint.
	Repaint func(scene *Scene, mode Mode)
	// Captions, which may be nil, appends those of a scene. It may be called from any
	// goroutine, and with a scene from an older release or a stranger's file.
	Captions func(captions []Caption, scene *Scene) []Caption
	// Art, which may be nil, draws the game with sprites in terminals that can show images.
	Art *Art
	// View draws the game in browsers. Without one, they show its board.
	View View
	// Medals, which may be nil, gives the scores that earn them in a mode that has a
	// board. It returns zeros for a map that has none.
	Medals func(mode Mode, arena Map) Medals
	// New starts a round with nobody in it.
	New func(Settings) Match
}

// A Mode is one way to play a game.
type Mode struct {
	Name string `json:"Name"`
	// Goal tells a newcomer how to win, in one short line. It may quote an
	// option, as "{name}", which [Game.Goal] fills in.
	Goal string `json:"Goal"`
	// Teams sets odd seats (blue) against even seats (red).
	Teams bool `json:"Teams"`
	// Closed makes late arrivals watch until the next round.
	Closed bool `json:"Closed"`
	// Cooperative puts all the players on one side, [NoTeam], against the game's
	// own pieces. It has no built-in bots, no winner and no rating.
	Cooperative bool `json:"Cooperative"`
	// Objective, such as "captures", names what a side's points count where the
	// game keeps them itself, in [Scene.Sides]. Without it, a side has its
	// players' points added up. For one point, a final s is dropped.
	Objective string `json:"Objective"`
	// Daily gives every round of a day, in UTC, the same seed and map, and puts
	// each player's most points on that day's board, with their first [Figure].
	Daily bool `json:"Daily"`
	// Records gives every round the same seed, and keeps each player's best run on a
	// lasting board for its map. A room that names no map plays the day's. A mode
	// has Daily or Records, but not both.
	Records bool `json:"Records,omitzero"`
	// Timed ranks a board by the fewest ticks, in place of the most points. A run has a
	// time if the match is Over while its player is Alive. Points should count progress,
	// such as targets hit: a run is compared with a ghost at each of them.
	Timed bool `json:"Timed,omitzero"`
	// Tutorial marks a [Mode.Solo] one that teaches the game. It is offered to newcomers, has
	// no map, and ends with the way to a match. Its side's Status is shown as the lesson,
	// in which each client puts the player's own keys for "{fire}", or any other control's Label.
	Tutorial bool `json:"Tutorial,omitzero"`
	// Seats, RoundTime and Countdown, unless they are zero, replace the game's.
	Seats     int           `json:"Seats"`
	RoundTime time.Duration `json:"RoundTime"`
	Countdown time.Duration `json:"Countdown,omitzero"`
}

// Solo reports whether the mode is for one player, with no rival.
func (m Mode) Solo() bool { return m.Cooperative && m.Seats == 1 }

// HasBoard reports whether the mode's runs are ranked, and can be raced as ghosts.
func (m Mode) HasBoard() bool { return m.Daily || m.Records }

// A Piece is one line of a game's legend.
type Piece struct {
	Name string
	// Text says what it does, in one short line.
	Text string
	// Mode is the only one that has it, or empty.
	Mode string
	// Picture is how it looks on the board, a few pixels across.
	Picture Board
}

// A Map is an arena in the game's own text format.
type Map struct {
	Name string `json:"Name"`
	Text string `json:"Text"`
}

// Settings are all that a round depends on, apart from its inputs.
type Settings struct {
	Mode Mode
	Map  Map
	Seed uint64
	// Options has those of the game's own that are not at their defaults. Read
	// them with [Settings.Int] and its like.
	Options OptionValues
}

// Rand returns random numbers that follow from the seed. Streams are
// independent: give the rules one and the bots another, so that a round
// replays from its inputs alone.
func (s Settings) Rand(stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(s.Seed, stream))
}

// A Match is one round. Its methods are called from one goroutine.
type Match interface {
	// Join puts a new player, with no score, in an empty seat.
	Join(seat Seat)
	// Leave empties a seat.
	Leave(seat Seat)
	// Step advances one tick and reports who died in it. The caller is done
	// with the slice before the next step.
	Step(inputs *BySeat[Input]) []Kill
	// Over reports whether the round has ended before its time.
	Over() bool
	// Bot chooses the next input for a seat. It must not change what Step does
	// with given inputs.
	Bot(seat Seat, level Level) Input
	// Paint fills in an empty scene, and changes nothing in the match.
	Paint(scene *Scene)
}

// A Restorer is a [Match] that can put back a player who left, so that leaving
// gains them nothing. In any other match, someone who returns keeps their
// points, and gets a new piece from Join.
type Restorer interface {
	// Save is called just before Leave. If the player returns, restore is called
	// in place of Join, with an empty seat on the same side.
	Save(seat Seat) (restore func(seat Seat))
}

// A Kill is one death. Killer is [Nobody] when the victim has only itself or
// the arena to blame.
type Kill struct {
	Killer, Victim Seat
	Cause          Cause
}

// A Cause says how a kill was made. A game may leave any of it out.
type Cause struct {
	// With is a word that can follow "with a", such as "shell".
	With string `json:"With"`
	// By names the game's own piece, such as "sniper", where no player is the killer.
	By      string `json:"By"`
	Bounced bool   `json:"Bounced"`
}

// A Level is a bot's skill.
type Level string

// The levels, weakest first.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Insane Level = "insane"
)
