package arcade

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// A choice of ghost is one of these, or a player's name. No choice is BestGhost for someone who plays alone, and otherwise NoGhost.
const (
	BestGhost = "best"
	OwnGhost  = "own"
	NoGhost   = "off"
)

var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

// GhostOf returns the choice that means a player. A name that is another choice, or that a shell would act on, is escaped after an @.
func GhostOf(name string) string {
	if lower := strings.ToLower(name); lower == BestGhost || lower == OwnGhost || lower == NoGhost || !plainName.MatchString(name) {
		return "@" + url.QueryEscape(name)
	}
	return name
}

// runChoice means the run of an account, whatever its name, on the board of a day and of some rules. No escaped name has an @.
const runChoice = "@@%d.%d.%d"

// chosenRun returns zero for the account, unless the choice is a runChoice.
func chosenRun(choice string) (account int64, board round.Board) {
	if _, err := fmt.Sscanf(choice, runChoice, &account, &board.Day, &board.Rules); err != nil {
		return 0, round.Board{}
	}
	return max(account, 0), board
}

// whyStale says why a run on a board cannot be raced on the current one. It is empty if it can.
func whyStale(board, current round.Board) string {
	switch {
	case board.Day != current.Day:
		return "That was another day's run."
	case board.Rules != current.Rules && board.Rules != 0:
		return "The rules have changed since that run."
	}
	return ""
}

// GhostName is the reverse of [GhostOf].
func GhostName(choice string) string {
	if escaped, ok := strings.CutPrefix(choice, "@"); ok {
		if name, err := url.PathUnescape(escaped); err == nil && name != "" {
			return name
		}
	}
	return choice
}

// Run returns the command and the link that start a run, beside the ghost of a player if one is named.
func (d Address) Run(from accounts.Arrival, o spec.Options, player string) (command, link string) {
	words, query := []string{o.Game}, "game="+o.Game
	add := func(name, value string) {
		words, query = append(words, "--"+name, value), query+"&"+name+"="+url.QueryEscape(value)
	}
	add("mode", o.Mode)
	if o.Map != "" {
		add("map", o.Map)
	}
	if o.Seats != 0 {
		add("seats", strconv.Itoa(o.Seats))
	}
	if player != "" {
		add("ghost", GhostOf(player))
	}
	return d.SSHCommand(from, words...), d.Page(from) + "?" + escapeEnd(query)
}

const (
	// ghostPause is the least time between two look-ups, however fast a player retries.
	ghostPause = time.Second
	// ghostRefresh is how long a ghost may outlast the ban or deletion of its account.
	ghostRefresh = 10 * time.Second
)

// racing is the ghost that a visit is shown. It is laid over frames on their way out, so no room knows of it.
type racing struct {
	mu     sync.Mutex
	choice string
	// told says that the player knows that their choice has no run.
	told bool

	key     raceKey
	run     store.Ghost
	race    *ghost.Race // nil without a run
	stale   bool
	loading bool
	asked   time.Time
}

// A raceKey changes whenever a ghost is to be chosen anew.
type raceKey struct {
	board  store.BoardKey
	choice string
	room   string
	round  int
}

// ChooseGhost says whose run the visit races from now on, and returns the choice before.
func (v *Visit) ChooseGhost(choice string) (before string) {
	r := &v.racing
	r.mu.Lock()
	defer r.mu.Unlock()
	before, r.choice, r.told = r.choice, choice, false
	return before
}

// Ghost returns the one that goes with a frame, if the visit has a seat in a round that
// counts for a board. It never waits: a ghost that is still being read comes with a later frame.
func (v *Visit) Ghost(frame *room.Frame, seat sim.Seat) (shown ghost.Ghost, ok bool) {
	if frame.Run.Board.Rules == 0 || seat == sim.Nobody {
		return shown, false
	}
	r, player := &v.racing, &frame.Players[seat]
	r.mu.Lock()
	defer r.mu.Unlock()
	if strings.EqualFold(r.choice, NoGhost) || r.choice == "" && frame.Room.Players > 1 || player.Benched {
		return shown, false
	}
	board := store.BoardKey{Game: frame.Room.Game.Name, Mode: frame.Room.Mode.Name, Board: frame.Run.Board, Bots: player.Bot}
	if key := (raceKey{board, r.choice, frame.Room.Name, frame.Round}); key != r.key {
		if board != r.key.board || r.choice != r.key.choice {
			r.run = store.Ghost{}
		}
		r.key, r.race, r.stale = key, nil, true
	}
	// The last run may be stored only during the countdown.
	r.stale = r.stale || frame.Room.Phase == room.Countdown && !frame.Room.Paused
	if since := time.Since(r.asked); !r.loading && (since >= ghostRefresh || r.stale && since >= ghostPause) {
		kept := r.run.Player
		if r.stale {
			kept = 0
		}
		r.loading, r.stale, r.asked = true, false, time.Now()
		go v.loadGhost(r.key, kept)
	}
	if r.run.Player == 0 {
		return shown, false
	}
	if r.race == nil {
		r.race = ghost.NewRace(r.run.Track, frame.Room.Mode.Timed, frame.Room.Game.TickRate)
	}
	if frame.Result == nil {
		shown = r.race.Against(frame.Run.Ticks, frame.Scores[seat].Points)
	} else {
		shown = r.outcome(frame, player)
	}
	shown.Name = r.run.Name
	return shown, true
}

// outcome compares the two runs once the viewer's is over.
func (r *racing) outcome(frame *room.Frame, player *room.Player) (shown ghost.Ghost) {
	shown.Points = r.run.Score.Points
	i := frame.Result.Find(player.ID, player.Seat)
	if i < 0 {
		return shown
	}
	if own, _ := frame.Result.Score(frame.Result.Standings[i]); !frame.Result.Timed {
		shown.LeadBy(own.Points - shown.Points)
	} else if own.Milliseconds > 0 {
		shown.LeadByTime(r.run.Score.Time()-own.Time(), 2)
	}
	return shown
}

// loadGhost chooses a run. Given the account whose run is being raced, it only sees whether that may still be shown.
func (v *Visit) loadGhost(key raceKey, kept int64) {
	ctx, cancel := context.WithTimeout(context.Background(), ghostRefresh)
	defer cancel()
	query := store.GhostQuery{BoardKey: key.board, Player: kept}
	id, board := chosenRun(key.choice)
	var why string
	switch choice := strings.ToLower(key.choice); {
	case kept != 0 || choice == "" || choice == BestGhost:
	case choice == OwnGhost:
		query.Player = v.Person().ID
	case id > 0:
		if why = whyStale(board, key.board.Board); why == "" {
			query.Player = id
		} else {
			why += " This is a new board, so you race its best."
		}
	default:
		query.Name = GhostName(key.choice)
	}
	run, err := v.Arcade.Records.Ghost(ctx, query)
	if errors.Is(err, store.ErrNotFound) && (query.Player != 0 || query.Name != "") {
		why = "The ghost that you asked for has no run on this board."
		run, err = v.Arcade.Records.Ghost(ctx, store.GhostQuery{BoardKey: key.board})
	}

	r := &v.racing
	r.mu.Lock()
	r.loading = false
	tell := why != "" && kept == 0 && key == r.key && !r.told
	r.told = r.told || tell
	switch {
	case key != r.key || err != nil && !errors.Is(err, store.ErrNotFound):
	case run.Player == r.run.Player && (kept != 0 || run.Score == r.run.Score):
		r.run.Name = run.Name
	default:
		r.run, r.race = run, nil
	}
	r.mu.Unlock()
	if tell {
		v.Send(room.Event{Kind: room.Notice, Time: time.Now(), Text: why})
	}
}
