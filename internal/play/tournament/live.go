package tournament

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
)

// Live is a bracket with the matches that are under way. Nobody changes a copy that the director has given out.
type Live struct {
	*bracket.Tournament `json:"bracket"`
	// Active is by the match's index.
	Active map[int]*ActiveMatch `json:"active"`
	// Stamp is higher in each later copy, also after a restart.
	Stamp int64 `json:"stamp"`
}

// An ActiveMatch is one that has been called, for as long as its lineup stays the same.
type ActiveMatch struct {
	Match    int       `json:"match"`
	Room     string    `json:"room"`
	Players  []int64   `json:"players"`
	CalledAt time.Time `json:"calledAt"`
	// Open says that it has its room, which it gets once a player is online.
	Open  bool       `json:"open"`
	Phase room.Phase `json:"phase"`
	// ShowsResults lasts while those of a round are shown, and Ended is when that began.
	ShowsResults bool      `json:"showsResults"`
	Ended        time.Time `json:"ended"`
	// Rounds counts those that have ended since it was called.
	Rounds int `json:"rounds"`

	// Deadline is when those who have not come forfeit. It is zero if all are there, and while the clock is Held.
	Deadline time.Time `json:"deadline,omitzero"`
	Held     bool      `json:"held,omitzero"`

	// watch is the director's alone, and is left out of copies.
	watch roomWatch
}

// A roomWatch is what the director has seen of a match's room.
type roomWatch struct {
	lastResult int64
	// waitingSince is when it began to wait for its players.
	waitingSince time.Time
	// heldAt is when a player was last found unable to come, by no fault of their own.
	heldAt time.Time
	// missing is set while the room is open but not listed, and listedAt is when it last was.
	missing  bool
	listedAt time.Time
}

func (a *ActiveMatch) inPlay() bool { return a.Phase == room.Countdown || a.Phase == room.Playing }

// has reports whether all of a lineup, which is not empty, was called to the match.
func (a *ActiveMatch) has(lineup []int64) bool {
	return len(lineup) > 0 && !slices.ContainsFunc(lineup, func(id int64) bool { return !slices.Contains(a.Players, id) })
}

// A MatchCall asks an account to come to one round of an active match.
type MatchCall struct {
	Tournament int64 `json:"tournament"`
	Account    int64 `json:"account"`
	Match      int   `json:"match"`
	Rounds     int   `json:"rounds"`
	// CalledAt is the match's, in nanoseconds.
	CalledAt int64 `json:"calledAt"`
}

func (t *Live) callTo(active *ActiveMatch, account int64) MatchCall {
	return MatchCall{t.ID, account, active.Match, active.Rounds, active.CalledAt.UnixNano()}
}

// still returns the match as it is now, or nil if it has ended or been called anew.
func (t *Live) still(active *ActiveMatch) *ActiveMatch {
	if now := t.Active[active.Match]; now != nil && now.CalledAt.Equal(active.CalledAt) {
		return now
	}
	return nil
}

// activeMatchOf returns where an account has been called, or nil.
func (t *Live) activeMatchOf(id int64) *ActiveMatch {
	for _, active := range t.Active {
		if slices.Contains(active.Players, id) && !active.ShowsResults {
			return active
		}
	}
	return nil
}

// deadlineOf returns when whoever is missing from an account's match forfeits, or zero.
func (t *Live) deadlineOf(id int64) time.Time {
	if active := t.activeMatchOf(id); active != nil {
		return active.Deadline
	}
	return time.Time{}
}

func (t *Live) roomOf(match int) string { return t.Name + "." + strconv.Itoa(match+1) }

// matchIn returns the index of the match that is played in a room, or -1.
func (t *Live) matchIn(name string) int {
	number, err := strconv.Atoi(strings.TrimPrefix(name, t.Name+"."))
	if err != nil || number < 1 || number > len(t.Matches) {
		return -1
	}
	return number - 1
}

// lineup returns the accounts that play the next round of a match.
func (t *Live) lineup(match int) (ids []int64) {
	for _, seed := range t.Lineup(match) {
		ids = append(ids, t.Entrant(seed).ID)
	}
	return ids
}
