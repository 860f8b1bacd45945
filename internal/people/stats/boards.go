package stats

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/rules"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// ParseDay reads a date, "yesterday" or "today", which is also what nothing means.
func ParseDay(text string) (time.Time, error) {
	switch text {
	case "", "today":
		return time.Now(), nil
	case "yesterday":
		return time.Now().Add(-24 * time.Hour), nil
	}
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return day, refusal.New("bad_option", "A day is today, yesterday or a date such as 2026-12-26, not %.32q.", text)
	}
	return day, nil
}

// A BoardKind narrows a [BoardQuery] to daily modes, or to those that keep records.
type BoardKind string

// The kinds.
const (
	Daily   BoardKind = "daily"
	Lasting BoardKind = "lasting"
)

// A BoardQuery chooses a board. By default it gives the top 20 of the first mode that has one, for today or on today's map.
type BoardQuery struct {
	Game, Mode string
	Kind       BoardKind
	Day        time.Time
	Map        string
	Bots       bool
	Limit      int
	// Player is the name of the one whose run is wanted, however low it is.
	Player string
}

// A Board ranks each account's best run: of one day, or on one map.
type Board struct {
	Game string `json:"game"`
	Mode string `json:"mode"`
	// Day is a date in UTC, such as 2026-12-26. A lasting board has none.
	Day   string `json:"day"`
	Map   string `json:"map"`
	Bots  bool   `json:"bots"`
	Timed bool   `json:"timed"`
	// Medals are the scores that earn them, from gold down. A past day has no medals and no map.
	Medals []MedalScore `json:"medals"`
	// Maps are those that have a lasting board in the mode.
	Maps []string `json:"maps"`
	store.Ranking
}

// A MedalScore is the score that earns a medal.
type MedalScore struct {
	Medal string `json:"medal"`
	round.Score
}

// Board returns the one that is asked for. Unless its day is past, it has only runs that were made under today's rules.
func (r Reporter) Board(ctx context.Context, q BoardQuery) (Board, error) {
	if q.Limit < 0 || q.Limit > maxStandings {
		return Board{}, refusal.New("bad_option", "A board has 1 to %d rows.", maxStandings)
	}
	game, mode, arena, err := r.findBoard(q)
	if err != nil {
		return Board{}, err
	}
	board := Board{Game: game.Name, Mode: mode.Name, Bots: q.Bots, Timed: mode.Timed, Medals: []MedalScore{}, Maps: MapNames(game, mode)}
	key, today := store.BoardKey{Game: game.Name, Mode: mode.Name, Bots: q.Bots}, round.DayOf(time.Now())
	if mode.Records {
		key.Board.Map = arena.Name
	} else {
		day := round.DayOf(cmp.Or(q.Day, time.Now()))
		key.Board.Day, board.Day = cmp.Or(day, -1), day.String() // the store takes day zero for no day
	}
	var medals round.Medals
	if mode.Records || key.Board.Day == today {
		key.Board.Rules, board.Map, medals = rules.Of(game, mode, arena), arena.Name, round.MedalsOf(game, mode, arena)
	}
	board.Ranking, err = r.Store.Runs(ctx, store.RunQuery{BoardKey: key, Limit: cmp.Or(q.Limit, defaultStandings), Player: q.Player})
	if key.Board.Rules != 0 {
		board.award(medals)
	}
	return board, store.Refusal(r.Log, err)
}

// CurrentBoard is the one that a run in a mode, on a map, would count for now. It is zero if there is none.
func (r Reporter) CurrentBoard(on spec.Options) round.Board {
	game, mode, arena, err := r.findBoard(BoardQuery{Game: on.Game, Mode: on.Mode, Map: on.Map})
	switch {
	case err != nil:
		return round.Board{}
	case mode.Records:
		return round.Board{Map: arena.Name, Rules: rules.Of(game, mode, arena)}
	}
	return round.Board{Day: round.DayOf(time.Now()), Rules: rules.Of(game, mode, arena)}
}

// award goes by today's medals, which may not be those that a run was given.
func (b *Board) award(medals round.Medals) {
	for medal := sim.Gold; medal > sim.NoMedal; medal-- {
		if medals[medal] != (round.Score{}) {
			b.Medals = append(b.Medals, MedalScore{medal.String(), medals[medal]})
		}
	}
	for i := range b.Runs {
		b.Runs[i].Medal = medals.Earned(b.Runs[i].Score).String()
	}
	if b.Own != nil {
		b.Own.Medal = medals.Earned(b.Own.Score).String()
	}
}

func (r Reporter) findBoard(q BoardQuery) (*sim.Game, sim.Mode, sim.Map, error) {
	games := r.Hub.Games()
	for i := range games {
		game := &games[i]
		for _, mode := range game.Modes {
			if !mode.HasBoard() || q.Kind == Daily && !mode.Daily || q.Kind == Lasting && !mode.Records ||
				cmp.Or(q.Game, game.Name) != game.Name || cmp.Or(q.Mode, mode.Name) != mode.Name {
				continue
			}
			if !mode.Records || q.Map == "" {
				return game, mode, round.DayOf(time.Now()).MapIn(game, mode), nil
			}
			err := r.Hub.Check(room.Request{Options: spec.Options{Game: game.Name, Mode: mode.Name, Map: q.Map}})
			return game, mode, mapNamed(game, mode, q.Map), err
		}
	}
	err := r.Hub.Check(room.Request{Options: spec.Options{Game: q.Game, Mode: q.Mode}})
	return nil, sim.Mode{}, sim.Map{}, cmp.Or[error](err,
		refusal.New("not_found", "%s has no %s.", cmp.Or(q.Mode, q.Game, "This server"), strings.TrimSpace(string(q.Kind)+" board")))
}

// MapNames lists the maps that have a lasting board in a mode.
func MapNames(game *sim.Game, mode sim.Mode) []string {
	names := []string{}
	for _, arena := range game.MapsFor(mode) {
		if mode.Records {
			names = append(names, arena.Name)
		}
	}
	return names
}

func mapNamed(game *sim.Game, mode sim.Mode, name string) sim.Map {
	maps := game.MapsFor(mode)
	if i := slices.IndexFunc(maps, func(m sim.Map) bool { return m.Name == name }); i >= 0 {
		return maps[i]
	}
	return sim.Map{}
}

// Rows returns a board's runs, and then the player's own if it is further down.
func (b Board) Rows() []store.Run {
	if b.Own != nil && b.Own.Rank > len(b.Runs) {
		return append(b.Runs, *b.Own)
	}
	return b.Runs
}

// Title names the board, such as "tanks trial on canyon".
func (b Board) Title() string {
	if b.Day != "" {
		return b.Game + " " + b.Mode + ", " + b.Day + " UTC"
	}
	return BoardName(b.Game, b.Mode, b.Map)
}

// BoardName names a mode, with its map if it has one.
func BoardName(game, mode, arena string) string {
	if arena == "" {
		return game + " " + mode
	}
	return game + " " + mode + " on " + arena
}

// PersonalBests returns a player's best run in each daily mode, and on each map of a mode that keeps
// records. It leaves out those of modes that are gone, and those made under earlier rules.
func (r Reporter) PersonalBests(ctx context.Context, name string) ([]store.PersonalBest, error) {
	stored, err := r.Store.PersonalBests(ctx, name)
	bests, games := []store.PersonalBest{}, r.Hub.Games()
	for _, best := range stored {
		i := slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == best.Game })
		if i < 0 {
			continue
		}
		game := &games[i]
		mode := spec.Options{Mode: best.Mode}.ModeOf(game)
		arena := mapNamed(game, mode, best.Map)
		if mode.Name == "" || mode.Records && (arena.Name != best.Map || best.Rules != rules.Of(game, mode, arena)) {
			continue
		}
		if mode.Records {
			best.Medal = round.MedalsOf(game, mode, arena).Earned(best.Score).String()
		}
		bests = append(bests, best)
	}
	return bests, store.Refusal(r.Log, err)
}

// Options are those of a quick match for the board, or for today's if its day is past.
func (b Board) Options() spec.Options {
	if b.Day != "" {
		return spec.Options{Game: b.Game, Mode: b.Mode}
	}
	return spec.Options{Game: b.Game, Mode: b.Mode, Map: b.Map}
}
