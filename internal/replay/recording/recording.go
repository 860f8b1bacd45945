package recording

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/sim"
)

// A Recording is one round. Its JSON is the head of its file, so a field may be
// added but never renamed.
type Recording struct {
	Summary
	// Kills are in order.
	Kills killList `json:"kills"`
	// Repainted means that the frames have no board, since [sim.Game.Repaint] makes it.
	Repainted bool     `json:"repainted,omitempty"`
	Parts     partList `json:"parts"`
}

// A Summary is what was played, by whom, and how it ended.
type Summary struct {
	Game string `json:"game"`
	Mode Mode   `json:"mode"`
	Map  string `json:"map"`
	// Options has those of the game's own that were changed, as a [sim.OptionValues].
	Options string `json:"options,omitempty"`
	// Room is empty for a private one, whose name would let a viewer in.
	Room     string    `json:"room,omitempty"`
	Started  time.Time `json:"started"`
	TickRate int       `json:"tick_rate"`
	Frames   int       `json:"frames"`
	// Seconds is the round time, or zero with no clock.
	Seconds  int  `json:"seconds"`
	Finished bool `json:"finished"`
	Draw     bool `json:"draw"`
	// TeamPoints is indexed by [sim.Team].
	TeamPoints [3]int `json:"team_points"`
	// Players has those of the result first, best first. Frames number them in another order.
	Players playerList `json:"players"`
}

// A Mode is the part of a [sim.Mode] that screens need.
type Mode struct {
	Name        string `json:"name"`
	Goal        string `json:"goal,omitempty"`
	Teams       bool   `json:"teams,omitempty"`
	Cooperative bool   `json:"cooperative,omitempty"`
	Objective   string `json:"objective,omitempty"`
}

// A Player is someone who had a seat, however briefly.
type Player struct {
	// Number stands for them in frames, kills and figures. The numbers run from 1, with no gaps.
	Number  int      `json:"number"`
	Name    string   `json:"name"`
	Bot     bool     `json:"bot,omitempty"`
	BuiltIn bool     `json:"built_in,omitempty"`
	Guest   bool     `json:"guest,omitempty"`
	Seat    sim.Seat `json:"seat"`
	Team    sim.Team `json:"team,omitempty"`
	// Place is zero for someone who is not in the result.
	Place   int        `json:"place"`
	Points  int        `json:"points"`
	Kills   int        `json:"kills"`
	Deaths  int        `json:"deaths"`
	Won     bool       `json:"won"`
	Left    bool       `json:"left,omitempty"`
	Figures figureList `json:"figures,omitempty"`
	// Account is known only to whoever made the recording. It is zero for a guest.
	Account int64 `json:"-"`
}

// A Figure has a value, or is about a player, so that each name is kept in one place.
type Figure struct {
	Name   string `json:"name"`
	Value  string `json:"value,omitempty"`
	Player int    `json:"player,omitempty"`
}

// A Kill is a death, with the numbers of its players. Killer is zero if nobody gets it.
type Kill struct {
	Frame   int    `json:"frame"`
	Killer  int    `json:"killer,omitempty"`
	Victim  int    `json:"victim"`
	With    string `json:"with,omitempty"`
	By      string `json:"by,omitempty"`
	Bounced bool   `json:"bounced,omitempty"`
}

// A part is a keyframe and the frames that follow it, compressed together.
type part struct {
	Frames int `json:"frames"`
	Bytes  int `json:"bytes"`
	data   []byte
}

// Player returns nil if nobody has a number.
func (s *Summary) Player(number int) *Player {
	if i := slices.IndexFunc(s.Players, func(p Player) bool { return p.Number == number }); i >= 0 {
		return &s.Players[i]
	}
	return nil
}

// Length is how long the recording plays.
func (s *Summary) Length() time.Duration {
	return time.Duration(s.Frames) * time.Second / time.Duration(s.TickRate)
}

// Size is about how many bytes the recording takes in memory.
func (r *Recording) Size() int64 {
	const perPlayer, perKill, perPart = 1024, 96, 40
	size := perPlayer*len(r.Players) + perKill*len(r.Kills) + perPart*len(r.Parts)
	for _, p := range r.Parts {
		size += p.Bytes
	}
	return int64(size)
}

// Names returns what the players are called, by their numbers.
func (r *Recording) Names() map[int]string {
	names := map[int]string{}
	for _, p := range r.Players {
		names[p.Number] = p.Name
	}
	return names
}

// Named returns a copy that shares the frames and kills, and in which each account has the
// name at its number. One with no name there has been deleted.
func (r *Recording) Named(names map[int]string) *Recording {
	named := *r
	named.Players = slices.Clone(r.Players)
	for i := range named.Players {
		if p := &named.Players[i]; !p.Guest && !p.BuiltIn {
			p.Name = cmp.Or(names[p.Number], plaintext.DeletedName)
		}
	}
	return &named
}

// check makes sure that whatever is used as an index or a divisor can be.
func (r *Recording) check() error {
	frames, last := 0, 0
	for _, p := range r.Parts {
		frames += p.Frames
		if p.Frames < 1 || p.Frames > maxPartFrames {
			return errors.New("a part has no frames, or too many")
		}
	}
	switch {
	case r.TickRate < 1 || r.TickRate > 60 || r.Seconds < 0 || r.Seconds > 1<<24:
		return errors.New("its clock is impossible")
	case frames == 0 || frames != r.Frames:
		return errors.New("its parts do not add up to its length")
	case len(r.Players) > maxPlayers || len(r.Kills) > maxKills || len(r.Parts) > maxParts:
		return errors.New("it has too many players, kills or parts")
	}
	numbered := map[int]bool{}
	for _, p := range r.Players {
		if p.Number < 1 || p.Number > len(r.Players) || numbered[p.Number] || p.Seat < 1 || p.Seat > sim.MaxSeats || p.Team < sim.NoTeam || p.Team > sim.Red || p.Place < 0 || p.Name == "" || len(p.Figures) > maxFigures {
			return errors.New("a player is impossible")
		}
		numbered[p.Number] = true
	}
	for _, k := range r.Kills {
		if k.Frame < last || k.Frame >= frames || k.Killer < 0 || k.Victim < 1 || max(k.Killer, k.Victim) > len(r.Players) {
			return errors.New("a kill is impossible")
		}
		last = k.Frame
	}
	return nil
}
