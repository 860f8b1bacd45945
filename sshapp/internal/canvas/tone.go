package canvas

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A Tone is a colour by its purpose. Each depth has its own ink for it.
type Tone uint8

// The tones. The last three are backgrounds.
const (
	Plain Tone = iota
	Bright
	Dim
	Edge
	Accent
	Glow
	Deep
	Warm
	Amber
	Ember
	Good
	Bad
	Night
	Panel
	Chosen

	seatTones
	toneCount = seatTones + sim.MaxSeats + 1
)

var toneColors = [seatTones]sim.Color{
	Plain:  {RGB: 0xc8d0dc, ANSI: 7},
	Bright: {RGB: 0xffffff, ANSI: 15},
	Dim:    {RGB: 0x8890a0, ANSI: 7},
	Edge:   {RGB: 0x3f5f87, ANSI: 6},
	Accent: {RGB: 0x5fe0ff, ANSI: 14},
	Glow:   {RGB: 0x30afff, ANSI: 14},
	Deep:   {RGB: 0x2f7fef, ANSI: 6},
	Warm:   {RGB: 0xffc85f, ANSI: 11},
	Amber:  {RGB: 0xffaf30, ANSI: 11},
	Ember:  {RGB: 0xff8710, ANSI: 3},
	Good:   {RGB: 0x5fd787, ANSI: 10},
	Bad:    {RGB: 0xff6a6a, ANSI: 9},
	Night:  {RGB: 0x0e1218, ANSI: 0},
	Panel:  {RGB: 0x1a1f28, ANSI: 0},
	Chosen: {RGB: 0x0a5080, ANSI: 4},
}

var inks = func() (table [screen.TrueColor + 1][toneCount]screen.Ink) {
	for depth := range table {
		for tone := range toneCount {
			var color sim.Color
			if tone < seatTones {
				color = toneColors[tone]
			} else {
				color = sim.SeatColor(sim.Seat(tone-seatTones), sim.NoTeam)
			}
			table[depth][tone] = screen.Depth(depth).Ink(color.RGB, color.ANSI)
		}
	}
	return table
}()

// SeatTone returns the tone of [sim.SeatColor].
func SeatTone(seat sim.Seat, team sim.Team) Tone {
	if team != sim.NoTeam {
		return seatTones + Tone(team)
	}
	return seatTones + Tone(seat)
}

// Ink returns the tone at a depth.
func (t Tone) Ink(depth screen.Depth) screen.Ink { return inks[depth][t] }

// firstIndex is where the tones lie among the 256 colours of a Lip Gloss string.
// [Canvas.Styled] turns them back, so one string serves every depth.
const firstIndex = 16

// Style returns a Lip Gloss style that writes in the tone.
func (t Tone) Style() lipgloss.Style {
	return lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(firstIndex + t))
}

// Text returns text in the tone.
func (t Tone) Text(text string) string { return t.render(text, false) }

// Strong returns bold text in the tone.
func (t Tone) Strong(text string) string { return t.render(text, true) }

// sequences are what Lip Gloss puts before and after a line in each tone, plain and bold.
var sequences = func() (table [toneCount][2]struct{ before, after string }) {
	for tone := range toneCount {
		for bold := range 2 {
			s := &table[tone][bold]
			s.before, s.after, _ = strings.Cut(tone.Style().Bold(bold == 1).Render("x"), "x")
		}
	}
	return table
}()

// render leaves to Lip Gloss only what needs laying out, since that is slow.
func (t Tone) render(text string, bold bool) string {
	if strings.ContainsAny(text, "\n\r\t") {
		return t.Style().Bold(bold).Render(text)
	}
	s := &sequences[t][0]
	if bold {
		s = &sequences[t][1]
	}
	return s.before + text + s.after
}

// Wrap returns a paragraph in the tone.
func (t Tone) Wrap(text string, width int) string { return t.Text(lipgloss.Wrap(text, width, "")) }

// On returns the tone's style with a background.
func (t Tone) On(background Tone) lipgloss.Style {
	return t.Style().Background(lipgloss.ANSIColor(firstIndex + background))
}
