package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/graphics"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A Bandwidth knows how much a link can carry besides its frames.
type Bandwidth interface {
	// Spare returns the bytes that the next write may add.
	Spare() int
	Slow(now time.Time) bool
}

// insistedBytes go with each drawing, whatever the link, for a player who has chosen sprites.
const insistedBytes = 8 << 10

// sprites is a session's side of the kitty graphics protocol.
type sprites struct {
	graphics.Screen
	bandwidth Bandwidth
	// choice is the value of the setting.
	choice string
	// heard has a token after each answer, and deaf is set once none can come.
	heard chan struct{}
	deaf  bool
}

func (s *session) startSprites(terminal Terminal) {
	s.sprites.Cache, s.sprites.Payer, s.sprites.bandwidth = terminal.Images, s.env.Visit.Payer, terminal.Bandwidth
	s.sprites.heard = make(chan struct{}, 1)
	s.sprites.Spare = func() int {
		if s.sprites.choice == prefs.Sprites {
			return max(s.sprites.bandwidth.Spare(), insistedBytes)
		}
		return s.sprites.bandwidth.Spare()
	}
}

// takesSprites is false for someone who has asked for few colours or for ASCII.
func takesSprites(look screen.Look) bool { return look.Depth >= screen.Colors256 && !look.ASCII }

// chooseSprites decides whether the player is to have them now.
func (s *session) chooseSprites() {
	p := &s.sprites
	wanted := p.Capable() && takesSprites(s.env.Look) &&
		(p.choice == prefs.Sprites || p.choice != prefs.Cells && !p.bandwidth.Slow(time.Now()))
	if wanted != p.Wanted {
		p.Wanted, s.dirty = wanted, true
	}
}

// askAboutSprites comes before a drawing.
func (s *session) askAboutSprites() {
	if p := &s.sprites; p.Cache != nil && p.choice != prefs.Cells && p.Ask(&s.display) {
		s.sheet.text = ""
	}
}

func (s *session) hearAboutSprites(msg tea.Msg) {
	p, capable := &s.sprites, s.sprites.Capable()
	if _, awaited := p.Awaited(); capable && !awaited {
		return // believing a size that was not asked for would let a client have every cell drawn at each tick
	}
	if !p.Hear(msg) {
		return
	}
	if p.Capable() && !capable && s.guess.Depth != screen.NoColor {
		s.guess.Depth = screen.TrueColor
		s.useSettings(s.env.Saved)
	}
	p.notify()
	s.changed()
}

func (p *sprites) notify() {
	select {
	case p.heard <- struct{}{}:
	default:
	}
}

// followUpload follows a drawing. The next one must come even if the game stands still.
func (s *session) followUpload() {
	if s.sprites.Busy() {
		time.AfterFunc(sheetDelay, s.member.Nudge)
	}
}

// putSpritesAway comes before the drawing of a page. The terminal keeps the images while the
// player is still in the room.
func (s *session) putSpritesAway() {
	if s.match != nil {
		s.sprites.Hide(&s.display)
	} else {
		s.sprites.Clear(&s.display)
	}
}

// clearSprites returns what leaves the terminal with no image, at the session's end.
func (s *session) clearSprites() string {
	s.display.Flush() // a drawing that panicked
	s.sprites.Clear(&s.display)
	return string(s.display.Flush())
}

// awaitSprites is awaitWidth for the later questions.
func (s *session) awaitSprites() {
	for {
		s.mu.Lock()
		askedAt, awaited := s.sprites.Awaited()
		awaited = awaited && !s.sprites.deaf
		s.mu.Unlock()
		if !awaited {
			return
		}
		select {
		case <-s.sprites.heard:
		case <-s.env.Ctx.Done():
			return
		case <-time.After(answerWait - time.Since(askedAt)):
			return
		}
	}
}
