package recording

import (
	"cmp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/sim"
)

const (
	// A part ends at either. Longer ones pack better, and take longer to seek in.
	partFrames, partBytes = 512, 256 << 10
	// longestStill is how much is kept of each wait for an answer.
	longestStill = 2 // seconds
)

// A Recorder follows one round, from its first tick. A nil one records nothing.
type Recorder struct {
	game    *sim.Game
	encoder delta.Encoder
	frame   delta.Frame
	labels  []sim.Label
	err     error
	held    *holding

	// players are in order of their numbers, each as they first sat down.
	players []round.Standing
	kills   []Kill
	parts   []part
	// open is the part being written, which began at the frame opened.
	open                        []byte
	frames, opened, size, still int
}

// NewRecorder returns one that has seen nothing.
func NewRecorder(game *sim.Game) *Recorder { return &Recorder{game: game} }

// FromJournal plays a finished round again, and returns its file. name is as for
// [round.Round.Result].
func FromJournal(game *sim.Game, journal round.Journal, result *round.Result, name func(round.Standing) string) ([]byte, error) {
	recorder := NewRecorder(game)
	if _, err := round.Rebuild(game, journal, recorder.Tick); err != nil {
		return nil, err
	}
	recording, err := recorder.Finish(result, name)
	if err != nil {
		return nil, err
	}
	return recording.Marshal()
}

// Tick is a [round.Watcher].
func (r *Recorder) Tick(played *round.Round, scene *sim.Scene, kills []sim.Kill) {
	if r == nil || r.err != nil {
		return
	}
	r.still++
	if scene != nil {
		r.still = 0
		r.take(played, scene)
	} else if r.still > longestStill*r.game.TickRate {
		return
	}
	for _, k := range kills {
		kill := Kill{r.frames, r.frame.Seats[k.Killer].Player, r.frame.Seats[k.Victim].Player, k.Cause.With, k.Cause.By, k.Cause.Bounced}
		if kill.Killer == kill.Victim {
			kill.Killer = 0
		}
		r.kills = append(r.kills, kill)
	}
	if played.Setup().Room.RoundTime != 0 {
		r.frame.TicksLeft = played.TicksLeft()
	}
	r.open, r.err = r.encoder.Append(r.open, &r.frame)
	r.frames++
	if r.frames-r.opened == partFrames || len(r.open) >= partBytes {
		r.closePart()
	}
}

// take borrows the scene, and copies only one that has to last through a wait.
func (r *Recorder) take(played *round.Round, scene *sim.Scene) {
	f := &r.frame
	f.Scene, f.TeamPoints = *scene, played.TeamPoints()
	if r.game.Repaint != nil {
		f.Board = sim.Board{}
	}
	if played.Still() {
		f.Entities, f.Events, f.Board.Pixels = slices.Clone(f.Entities), slices.Clone(f.Events), slices.Clone(f.Board.Pixels)
	}
	r.labels = append(r.labels[:0], f.Labels[:min(len(f.Labels), sim.MaxLabels)]...)
	for i := range r.labels {
		label := &r.labels[i]
		label.Text = label.Text[:min(len(label.Text), utf8.UTFMax*sim.MaxText)] // no more is ever shown
	}
	f.Labels = r.labels
	for seat := range sim.Seat(len(f.Seats)) {
		if s := played.Standing(seat); s.Player == (round.Player{}) {
			f.Seats[seat] = delta.Seat{}
		} else {
			f.Seats[seat] = delta.Seat{Player: r.number(&s, f.Seats[seat].Player), Kills: s.Kills, Deaths: s.Deaths, Place: s.Place, Away: played.Away(seat)}
		}
	}
}

func samePlayer(a, b *round.Standing) bool { return a.ID == b.ID && (a.ID != 0 || a.Seat == b.Seat) }

// number is given that of whoever had the seat a tick ago.
func (r *Recorder) number(s *round.Standing, last int) int {
	if last > 0 && samePlayer(&r.players[last-1], s) {
		return last
	}
	if i := slices.IndexFunc(r.players, func(other round.Standing) bool { return samePlayer(&other, s) }); i >= 0 {
		return i + 1
	}
	r.players = append(r.players, round.Standing{Player: s.Player, Seat: s.Seat, Team: s.Team})
	return len(r.players)
}

// Reassign follows [round.Round.Reassign].
func (r *Recorder) Reassign(old, id int64) {
	for i := 0; r != nil && i < len(r.players); i++ {
		if r.players[i].ID == old {
			r.players[i].ID = id
		}
	}
}

func (r *Recorder) closePart() {
	if r.frames == r.opened || r.err != nil {
		return
	}
	data := slices.Clone(packer.EncodeAll(r.open, nil))
	r.parts, r.size = append(r.parts, part{r.frames - r.opened, len(data), data}), r.size+len(data)
	if r.size > maxFile || len(r.open) > maxUnpacked {
		r.err = ErrTooLarge
	} else {
		r.err = r.held.cover(r.size)
	}
	if r.err != nil {
		r.parts, r.kills = nil, nil
		r.held.release()
	}
	r.open, r.opened = r.open[:0], r.frames
	r.encoder.Reset()
}

// Finish returns the recording so far. name is as for [round.Round.Result].
func (r *Recorder) Finish(result *round.Result, name func(round.Standing) string) (*Recording, error) {
	r.closePart()
	r.held.release()
	if r.err != nil {
		return nil, r.err
	}
	mode := result.Room.ModeOf(r.game)
	recording := &Recording{Kills: slices.Clip(r.kills), Repainted: r.game.Repaint != nil, Parts: slices.Clip(r.parts), Summary: Summary{
		Game: r.game.Name, Mode: Mode{mode.Name, r.game.Goal(mode, result.Room.Extra), mode.Teams, mode.Cooperative, mode.Objective}, Map: result.Map,
		Options: string(result.Room.Extra),
		Started: result.Started.UTC().Truncate(time.Second), TickRate: r.game.TickRate, Frames: r.frames, Seconds: int(result.Room.RoundTime.Seconds()),
		Finished: result.Finished, Draw: result.Draw, TeamPoints: result.TeamPoints,
	}}
	if result.Room.Listed {
		recording.Room = result.Room.Name
	}
	for _, s := range result.Standings {
		recording.Players = append(recording.Players, newPlayer(r.number(&s, 0), s))
	}
	for i, s := range r.players {
		if result.Find(s.ID, s.Seat) < 0 {
			s.Name = name(s)
			recording.Players = append(recording.Players, newPlayer(i+1, s))
		}
	}
	for i, s := range result.Standings {
		recording.Players[i].Figures = figures(s.Figures, recording.Players)
	}
	return recording, recording.check()
}

func newPlayer(number int, s round.Standing) Player {
	return Player{
		Number: number, Name: cmp.Or(s.Name, "?"), Bot: s.Bot, BuiltIn: s.Player == round.BuiltIn, Guest: s.ID < 0, Seat: s.Seat, Team: s.Team,
		Place: s.Place, Points: s.Points, Kills: s.Kills, Deaths: s.Deaths, Won: s.Won, Left: s.Left, Account: max(s.ID, 0),
	}
}

func figures(from []sim.Figure, players []Player) (all []Figure) {
	for _, f := range from {
		if f.Name != round.Nemesis {
			all = append(all, Figure{Name: f.Name, Value: f.Value})
		} else if i := slices.IndexFunc(players, func(p Player) bool { return p.Name == f.Value }); i >= 0 {
			all = append(all, Figure{Name: f.Name, Player: players[i].Number})
		}
	}
	return all
}
