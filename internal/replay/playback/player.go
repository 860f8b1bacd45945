package playback

import (
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

// A Speed is in quarters of the round's own.
type Speed int

// The speeds are powers of two.
const (
	Slowest Speed = 1
	Normal  Speed = 4
	Fastest Speed = 32
)

// stillInterval is how often a picture that stands still comes again, as in a room, in case it was lost.
const stillInterval = time.Second

// A Player is one viewer's place in a recording. It is not safe for concurrent use.
type Player struct {
	*recording.Recording
	// ID is empty for a file. Wake, if set, is called from any goroutine when a new frame is due.
	ID   string
	Wake func()
	// Epoch is when ticks are counted from. If it is not set, that is the first frame.
	Epoch time.Time
	// MayJump, if set, can refuse a seek, which costs more than playing on.
	MayJump func() error

	info   room.Info
	result *round.Result
	cursor *recording.Cursor
	alarm  *time.Timer

	// The position is worked out from where and when it was last set. Recording.Frames is the results.
	from   int
	since  time.Time
	speed  Speed
	paused bool
	// soughtKill is the frame of the kill that the last jump was for, or 0.
	soughtKill int

	// firstTick is that of the frame at from.
	firstTick uint32
	jumps     int
	shown     *room.Frame
	shownAt   int
}

// New returns a player that starts at a moment, when it is first asked for a frame. The
// games are those of this program, which need not have the recording's.
func New(r *recording.Recording, games []sim.Game, at time.Duration) (*Player, error) {
	mode := sim.Mode{Name: r.Mode.Name, Goal: r.Mode.Goal, Teams: r.Mode.Teams, Cooperative: r.Mode.Cooperative, Objective: r.Mode.Objective}
	game := &sim.Game{Name: r.Game, TickRate: r.TickRate, Seats: sim.MaxSeats, RoundTime: time.Duration(r.Seconds) * time.Second, Modes: []sim.Mode{mode}}
	if i := slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == r.Game }); i >= 0 {
		game.Legend, game.Options, game.Art = games[i].Legend, games[i].Options, games[i].Art
		game.Captions, game.Landmarks = games[i].Captions, games[i].Landmarks
		if r.Repainted {
			game.Repaint, game.Detail = games[i].Repaint, games[i].Detail
		}
	}
	if r.Repainted && game.Repaint == nil {
		return nil, fmt.Errorf("this replay is drawn by the game %s, which this program does not have", r.Game)
	}
	p := &Player{Recording: r, cursor: r.Cursor(), speed: Normal, info: room.Info{
		Name: r.Room, Game: game, Mode: mode, Map: r.Map, Phase: room.Playing,
		Options: spec.Options{Seats: sim.MaxSeats, RoundTime: game.RoundTime, Extra: sim.OptionValues(r.Options)},
	}}
	p.from, p.result = min(p.FrameAt(at), r.Frames-1), p.summarize()
	return p, nil
}

// Room describes where the round was played. A private room has no name.
func (p *Player) Room() room.Info { return p.info }

// FrameAt returns the frame that comes a time after the first.
func (p *Player) FrameAt(at time.Duration) int {
	return int((min(at, p.Length()) + time.Millisecond) * time.Duration(p.TickRate) / time.Second)
}

// TimeOf is the inverse of FrameAt.
func (p *Player) TimeOf(frame int) time.Duration {
	return time.Duration(frame) * time.Second / time.Duration(p.TickRate)
}

// A Status is where a player is.
type Status struct {
	// Frame is the recording's Frames at the results.
	Frame  int
	Speed  Speed
	Paused bool
}

// Status is that of the last frame.
func (p *Player) Status() Status {
	return Status{p.shownAt, p.speed, p.paused || p.shownAt == p.Frames}
}

// ticksPerPicture is the ticks of the wall clock from one picture to the next, and stride the frames.
func (p *Player) ticksPerPicture() int { return max(1, int(Normal/p.speed)) }
func (p *Player) stride() int          { return max(1, int(p.speed/Normal)) }

// picturesShown counts the pictures since the position was set.
func (p *Player) picturesShown(now time.Time) int {
	if p.paused || p.since.IsZero() {
		return 0
	}
	return int(now.Sub(p.since) / p.TimeOf(p.ticksPerPicture()))
}

func (p *Player) position(now time.Time) int {
	return min(p.from+p.picturesShown(now)*p.stride(), p.Frames)
}

// Frame returns what to show now, which is the same frame until that changes. Its Tick
// keeps to the wall clock at any speed, and its Round rises with each jump. The kills are
// those since the last frame, and none after a jump.
func (p *Player) Frame(now time.Time) (frame *room.Frame, kills []room.Event, err error) {
	if p.Epoch.IsZero() {
		p.Epoch = now
	}
	if p.shown != nil && p.shown.StillSince != 0 && !p.since.IsZero() && now.Sub(p.since) >= stillInterval {
		p.restart(p.shownAt)
	}
	fresh := p.since.IsZero()
	if fresh {
		p.since, p.firstTick = now, uint32(now.Sub(p.Epoch)/p.TimeOf(1))+1
		if p.shown != nil {
			p.firstTick = max(p.firstTick, p.shown.Tick+1)
		}
	}
	at := p.position(now)
	still := p.paused || at == p.Frames
	if still {
		p.wakeIn(stillInterval)
	} else {
		p.wakeIn(p.since.Add(time.Duration(p.picturesShown(now)+1) * p.TimeOf(p.ticksPerPicture())).Sub(now))
	}
	if !fresh && at == p.shownAt {
		return p.shown, nil, nil
	}
	if frame, err = p.build(at); err != nil {
		return nil, nil, err
	}
	frame.Tick, frame.Round = p.firstTick+uint32(p.picturesShown(now)*p.ticksPerPicture()), p.jumps+1
	if still {
		frame.StillSince = frame.Tick
	}
	if p.shown != nil && p.shown.Round == frame.Round {
		kills = p.killsIn(frame, p.shownAt+1, at+1)
	}
	p.shown, p.shownAt = frame, at
	return frame, kills, nil
}

func (p *Player) wakeIn(delay time.Duration) {
	switch {
	case p.Wake == nil:
	case p.alarm == nil:
		p.alarm = time.AfterFunc(delay, p.Wake)
	default:
		p.alarm.Reset(delay)
	}
}
