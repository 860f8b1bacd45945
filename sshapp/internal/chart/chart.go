// Package chart draws a tournament as Lip Gloss text of a given size. It knows
// nothing of keys or connections.
package chart

import (
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Draw shows the part of a started tournament that is around a match. The name of
// the viewer stands out.
func Draw(t *protocol.Tournament, chosen *protocol.Pairing, viewer string, width, rows int) string {
	if t.Format == "league" {
		return league(t, chosen, viewer, width, rows)
	}
	return newTree(t, chosen, viewer, width, rows-1).String()
}

// Move returns the match that is a step across or down from another.
func Move(t *protocol.Tournament, from *protocol.Pairing, across, down int) *protocol.Pairing {
	stages := byStage(t)
	stage := slices.IndexFunc(stages, func(s []*protocol.Pairing) bool { return s[0].Stage == from.Stage })
	if t.Format == "league" && across == 0 {
		return t.Matches[within(slices.Index(t.Matches, from)+down, len(t.Matches))]
	}
	to := stages[within(stage+across, len(stages))]
	return to[within(slices.Index(stages[stage], from)*len(to)/len(stages[stage])+down, len(to))]
}

func within(index, length int) int { return max(0, min(index, length-1)) }

func byStage(t *protocol.Tournament) (stages [][]*protocol.Pairing) {
	for i, match := range t.Matches {
		if i == 0 || match.Stage != t.Matches[i-1].Stage {
			stages = append(stages, nil)
		}
		stages[len(stages)-1] = append(stages[len(stages)-1], match)
	}
	return stages
}

// window returns the first of so many rows to show, so that a row is in the middle.
func window(middle, total, rows int) int { return max(0, min(middle-rows/2, total-rows)) }

// Entrants lists those who have entered, in columns, with any who are away dimmed.
func Entrants(t *protocol.Tournament, viewer string, width, rows int) string {
	if len(t.Entrants) == 0 {
		return canvas.Dim.Text("Nobody has entered yet.")
	}
	rows = max(rows, 1)
	columns := min(4, width/12, (len(t.Entrants)+rows-1)/rows)
	lines, cell := make([]string, rows), width/columns
	for i, e := range t.Entrants[:min(len(t.Entrants), columns*rows)] {
		name, tone := e.Name, canvas.Plain
		switch {
		case i == columns*rows-1 && len(t.Entrants) > i+1:
			name, tone = fmt.Sprintf("%d more", len(t.Entrants)-i), canvas.Dim
		case !e.Online:
			name, tone = tagged(name, " (away)", cell-1), canvas.Dim
		case name == viewer:
			tone = canvas.Warm
		case e.Bot:
			name = tagged(name, " [bot]", cell-1)
		}
		lines[i%rows] += tone.Text(canvas.Pad(name, cell-1)) + " "
	}
	return canvas.Lines(lines...)
}

// tagged adds a tag if it fits whole.
func tagged(name, tag string, cells int) string {
	if screen.Width(name+tag) > cells {
		return name
	}
	return name + tag
}

// contender is a name, a score and a sign, in so many cells. The sign says what
// the colour does.
func contender(match *protocol.Pairing, p *protocol.Contender, viewer string, chosen bool, cells int) string {
	score, sign, tone := fmt.Sprint(p.Score), " ", canvas.Plain
	switch {
	case p.Won:
		sign, tone = "★", canvas.Good
	case match.State == "done":
		tone = canvas.Dim
	case match.State == "playing":
		sign, tone = "‹", canvas.Accent
	}
	switch {
	case p.Won && match.Decision == "ruled":
		score = "ruled"
	case p.Out:
		score = "×"
	case match.State != "playing" && !slices.ContainsFunc(match.Players, func(p *protocol.Contender) bool { return p.Score > 0 }):
		score = ""
	}
	if p.Name == viewer {
		tone = canvas.Warm
	}
	return styled(canvas.Pad(p.Name, cells-2-len([]rune(score)))+" "+score+sign, tone, chosen)
}

func styled(text string, tone canvas.Tone, chosen bool) string {
	if chosen {
		return tone.On(canvas.Chosen).Bold(true).Render(text)
	}
	return tone.Text(text)
}

func marker(chosen bool) string {
	if chosen {
		return canvas.Bright.Strong("►")
	}
	return " "
}
