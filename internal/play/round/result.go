package round

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

const (
	// FreeLeave is how long someone may play and then go without a loss.
	FreeLeave = 20 * time.Second
	// reloadTime is how long a connection may have been down at the end, for its
	// player still to count as there.
	reloadTime = 5 * time.Second
)

// A Result is how a round ended. Screens, ratings and the database all read the
// same one, so nobody may change it.
type Result struct {
	ID   int64     `json:"id,omitzero"`
	Room spec.Room `json:"room,omitzero"`
	// Replay is the ID of its recording, if it has one.
	Replay string `json:"replay,omitzero"`
	// Map is the one that was played.
	Map     string    `json:"map,omitzero"`
	Started time.Time `json:"started,omitzero"`
	Ended   time.Time `json:"ended,omitzero"`
	// Finished is false for a round that was cut short, which nobody wins.
	Finished bool `json:"finished,omitzero"`
	// Draw means that rivals share the first place of a finished round.
	Draw bool `json:"draw,omitzero"`
	// Cooperative means that all played on one side, so that nobody wins or draws.
	Cooperative bool `json:"cooperative,omitzero"`
	// Solo means that its mode is for one player.
	Solo bool `json:"solo,omitzero"`
	// Daily is as in its mode. Day is the one whose board the round counts for, if any.
	Daily bool `json:"daily,omitzero"`
	Day   Day  `json:"day,omitzero"`
	// Bots is the weakest level at which built-in bots played. It is empty if there were none
	// for a time, or the round's length or one of the game's own options was not the usual one.
	Bots sim.Level `json:"bots,omitzero"`
	// HeadStart means that someone took a clear lead while they were alone with easy bots in place of the room's, or paused after scoring.
	HeadStart bool `json:"headStart,omitzero"`
	// Records and Timed are as in its mode. Rules and Medals are those of the board that it counts for, if any.
	Records bool   `json:"records,omitzero"`
	Timed   bool   `json:"timed,omitzero"`
	Rules   Rules  `json:"rules,omitzero"`
	Medals  Medals `json:"medals,omitzero"`
	// FullTime is the room's round time, or less if the game was decided sooner.
	FullTime time.Duration `json:"fullTime,omitzero"`
	// TeamPoints is indexed by [sim.Team].
	TeamPoints [3]int `json:"teamPoints,omitzero"`
	// Standings has the best first.
	Standings []Standing `json:"standings,omitzero"`
}

// A Standing is one player's part in a round. Its times count from the first step.
type Standing struct {
	Player
	Name   string   `json:"name,omitzero"`
	Seat   sim.Seat `json:"seat,omitzero"`
	Team   sim.Team `json:"team,omitzero"`
	Points int      `json:"points,omitzero"`
	Kills  int      `json:"kills,omitzero"`
	Deaths int      `json:"deaths,omitzero"`
	// Place counts from 1, and is shared by equals and by a team.
	Place int  `json:"place,omitzero"`
	Won   bool `json:"won,omitzero"`
	Left  bool `json:"left,omitzero"`

	Arrived time.Duration `json:"arrived,omitzero"`
	Played  time.Duration `json:"played,omitzero"`
	// LeftAt and Losing are for someone who left: when, and whether they were
	// plainly behind a person after playing from the start.
	LeftAt time.Duration `json:"leftAt,omitzero"`
	Losing bool          `json:"losing,omitzero"`

	// Milliseconds is the time of a run that finished, in a timed mode. Medal and Track are for a round that counts for a board.
	Milliseconds int         `json:"milliseconds,omitzero"`
	Medal        sim.Medal   `json:"medal,omitzero"`
	Track        ghost.Track `json:"track,omitzero"`

	// Figures are only in a result: the game's own, then the best streak and the nemesis.
	Figures []sim.Figure `json:"figures,omitzero"`
	// Goals names those of the game's that a person reached, whether or not for the first time.
	Goals []string `json:"goals,omitzero"`
	Marks []Mark   `json:"marks,omitzero"`
}

// Forfeits reports whether the player left in a way that counts as a loss.
func (s Standing) Forfeits() bool { return s.Left && (s.Played > FreeLeave || s.Losing) }

// Teammates reports whether two players are on one side.
func Teammates(a, b Standing) bool { return a.Team != sim.NoTeam && a.Team == b.Team }

// Find returns the index of the standing of a person, or of the built-in bot in
// a seat. It is -1 if they have none.
func (r *Result) Find(id int64, seat sim.Seat) int {
	return slices.IndexFunc(r.Standings, func(s Standing) bool { return s.ID == id && (id != 0 || s.Seat == seat) })
}

// Abandoned reports whether the round is a solo run that was started again or left. It is kept as no match, and has no replay.
func (r *Result) Abandoned() bool { return r.Solo && !r.Finished }

// HasPeople reports whether anyone but built-in bots took part.
func (r *Result) HasPeople() bool {
	return slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.Player != BuiltIn })
}

// Result sums up a round that is over. The caller supplies what a round cannot
// know: the time, and what each player is called.
func (r *Round) Result(started, ended time.Time, name func(Standing) string) *Result {
	t := &r.tally
	result := &Result{
		ID: r.journal.ID, Room: r.journal.Room, Map: r.journal.Map.Name, Started: started, Ended: ended,
		Finished: r.ending != cutShort, FullTime: r.journal.Room.RoundTime, TeamPoints: t.teamPoints,
		Cooperative: t.mode.Cooperative, Daily: t.mode.Daily, Day: r.journal.Day, HeadStart: t.headStart,
		Solo: t.mode.Solo(), Records: t.mode.Records, Timed: t.mode.Timed, Rules: r.rules,
	}
	if t.tracked {
		result.Medals = MedalsOf(r.game, t.mode, r.journal.Map)
	}
	if r.ending == decided || result.FullTime == 0 {
		result.FullTime = t.now()
	}
	var entries []*entry
	for _, e := range t.entries {
		e.Left = e.Left || e.away && t.now()-e.LeftAt > reloadTime
		if e.counts || !e.Left && (e.starter || r.ending == leftAlone) {
			entries = append(entries, e)
		}
	}
	t.place(entries)
	result.Draw = result.Finished && !t.mode.Cooperative && slices.ContainsFunc(entries, func(e *entry) bool {
		return e != entries[0] && e.Place == 1 && !e.Left && !Teammates(e.Standing, entries[0].Standing)
	})
	for _, e := range entries {
		standing := e.Standing
		// With no rival, only reaching the game's own goal is a win.
		earned := !t.mode.Cooperative && (t.contested || r.ending == decided && e.alive)
		standing.Figures = e.figures(name)
		standing.Name, standing.Won = name(standing), result.Finished && !result.Draw && e.Place == 1 && !e.Left && earned
		if !e.Left {
			standing.LeftAt, standing.Losing = 0, false
		}
		r.addRun(result, &standing, e)
		result.Standings = append(result.Standings, standing)
	}
	r.addGoals(result, entries)
	return result
}
