package playback

import (
	"fmt"
	"math/bits"
	"slices"
	"time"
)

// runUp is how long before a kill a jump to it lands.
const runUp = 2 * time.Second

// restart makes the next frame a new one, which is at a position.
func (p *Player) restart(at int) { p.from, p.since = at, time.Time{} }

// here is the frame that the viewer is looking at, or is about to.
func (p *Player) here() int {
	if p.since.IsZero() {
		return p.from
	}
	return p.shownAt
}

// Pause stops or goes on. Going on from the results starts again.
func (p *Player) Pause(paused bool) error {
	if !paused && p.here() == p.Frames {
		if err := p.Seek(0); err != nil {
			return err
		}
	}
	p.restart(p.here())
	p.paused = paused
	return nil
}

// Toggle pauses what is playing, and plays what is not.
func (p *Player) Toggle() error { return p.Pause(!p.paused && p.here() < p.Frames) }

// SetSpeed takes the nearest that there is, at or below.
func (p *Player) SetSpeed(speed Speed) {
	p.restart(p.here())
	p.speed = 1 << (bits.Len(uint(min(max(speed, Slowest), Fastest))) - 1)
}

// Faster doubles the speed so many times, which may be negative.
func (p *Player) Faster(times int) { p.SetSpeed(p.speed << max(times, 0) >> max(-times, 0)) }

// Seek jumps to a frame, or to the nearest that there is.
func (p *Player) Seek(frame int) error {
	if p.MayJump != nil {
		if err := p.MayJump(); err != nil {
			return err
		}
	}
	p.restart(min(max(frame, 0), p.Frames))
	p.jumps++
	return nil
}

// Skip jumps by some frames, which may be negative.
func (p *Player) Skip(frames int) error { return p.Seek(p.here() + frames) }

// Step pauses, one frame on or back.
func (p *Player) Step(forward bool) error {
	p.restart(p.here())
	p.paused = true
	if !forward {
		return p.Skip(-1)
	}
	p.from = min(p.from+1, p.Frames)
	return nil
}

// NextKill jumps to just before one, or else to the results.
func (p *Player) NextKill() error {
	for _, kill := range p.Kills {
		if at := kill.Frame - p.FrameAt(runUp); at > p.here() {
			return p.Seek(at)
		}
	}
	return p.Seek(p.Frames)
}

// PreviousKill jumps to just before the last one that has happened, or else to the start.
func (p *Player) PreviousKill() error {
	for _, kill := range slices.Backward(p.Kills) {
		if kill.Frame <= p.here() {
			return p.Seek(kill.Frame - p.FrameAt(runUp))
		}
	}
	return p.Seek(0)
}

func (s Speed) String() string { return fmt.Sprintf("%gx", float64(s)/float64(Normal)) }
