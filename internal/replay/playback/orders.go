package playback

import (
	"fmt"
	"math/bits"
	"slices"
	"time"
)

// A jump lands runUp before a kill, or shortRunUp before one that is nearer than that.
const runUp, shortRunUp = 2 * time.Second, time.Second / 2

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

// StartPaused holds a new player at a moment, which may be the results.
func (p *Player) StartPaused(at time.Duration) {
	p.restart(min(p.FrameAt(at), p.Frames))
	p.paused = true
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
	p.jumps, p.soughtKill = p.jumps+1, 0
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

// NextKill jumps to just before the next one, if there is one. The kill that the last jump was for does not count.
func (p *Player) NextKill() error {
	here := p.here()
	for _, kill := range p.Kills {
		if kill.Frame <= max(here, p.soughtKill) {
			continue
		}
		at := kill.Frame - p.FrameAt(runUp)
		if at <= here {
			at = max(here, kill.Frame-p.FrameAt(shortRunUp))
		}
		return p.seekKill(kill.Frame, at)
	}
	return nil
}

// PreviousKill jumps to just before the last one that has happened, if any has.
func (p *Player) PreviousKill() error {
	for _, kill := range slices.Backward(p.Kills) {
		if kill.Frame <= p.here() {
			return p.seekKill(kill.Frame, kill.Frame-p.FrameAt(runUp))
		}
	}
	return nil
}

func (p *Player) seekKill(kill, at int) error {
	err := p.Seek(at)
	if err == nil {
		p.soughtKill = kill
	}
	return err
}

func (s Speed) String() string { return fmt.Sprintf("%gx", float64(s)/float64(Normal)) }
