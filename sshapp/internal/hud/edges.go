package hud

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

var space = canvas.Plain.Span(" ")

func drawEdge(c canvas.Canvas, row image.Rectangle, left, right string, open bool) {
	c.Rule(row.Min.X, row.Max.X, row.Min.Y)
	if open {
		c.Write(row.Min.X, row.Min.Y, canvas.Edge.Span(strings.Repeat("·", row.Dx())))
	}
	c.Write(row.Min.X, row.Min.Y, canvas.Edge.Span(left))
	c.WriteRight(row.Max.X, row.Min.Y, canvas.Edge.Span(right))
}

// drawOpenSides dots those that are not the board's own edge, which may be a wall.
func (v *View) drawOpenSides(c canvas.Canvas) {
	stage, dots := v.layout.stage(), canvas.Edge.Span(":")
	for y := stage.Min.Y; y < stage.Max.Y; y++ {
		if v.shown.open.left {
			c.Write(stage.Min.X-1, y, dots)
		}
		if v.shown.open.right {
			c.Write(stage.Max.X, y, dots)
		}
	}
}

type topEdge struct {
	arena     string
	phase     room.Phase
	clock     time.Duration
	latencyMS int
}

func (v *View) topEdge() topEdge {
	info := &v.frame.Room
	top := topEdge{arena: info.Map, phase: info.Phase, clock: info.Options.RoundTime, latencyMS: int(v.Latency / time.Millisecond)}
	switch {
	case info.Paused && info.Phase == room.Countdown:
		top.clock = v.shown.top.clock
	case info.Mode.Timed && v.frame.Result != nil:
		top.clock = v.frame.Result.FullTime.Truncate(time.Second)
	case info.Mode.Timed && !info.Paused && info.Phase != room.Playing:
		top.clock = 0
	case info.Mode.Timed:
		top.clock -= time.Duration(v.secondsLeft()) * time.Second
	case info.Paused || info.Phase == room.Playing:
		top.clock = time.Duration(v.secondsLeft()) * time.Second
	case info.Phase == room.Results:
		top.clock = 0
	}
	return top
}

func (v *View) secondsLeft() int { return int((v.frame.Room.TimeLeft + time.Second - 1) / time.Second) }

func (v *View) drawTopEdge(c canvas.Canvas) {
	top, box, info := v.shown.top, v.layout.box, &v.frame.Room
	drawEdge(c, v.layout.topEdge(), "╭", "╮", v.shown.open.top)

	clock := canvas.Bright.Bold(canvas.Clock(top.clock))
	if top.phase == room.Playing && v.secondsLeft() <= 10 {
		clock.Tone = canvas.Bad
	}
	var timer []canvas.Span
	if info.Options.RoundTime != 0 && !info.Mode.Tutorial {
		timer = []canvas.Span{space, clock, space}
	}
	if v.layout.hasStrip() && v.Mail == "" && v.drawTopMeters(c, timer) {
		return
	}
	latency := canvas.Dim.Span(strconv.Itoa(top.latencyMS) + " ms")
	if top.latencyMS >= 200 {
		latency.Tone = canvas.Bad
	}
	if v.Replay != nil {
		latency = canvas.Warm.Span("replay")
	}
	right := c.WriteRight(box.Max.X-2, box.Min.Y, space, latency, space)

	game, place := canvas.Accent.Bold(info.Game.Name), strings.TrimSpace(info.Mode.Name+" "+top.arena)
	clockWidth := canvas.Width(space, clock, space)
	if v.Mail != "" {
		game, place = canvas.Warm.Bold(v.Mail), v.keyOr("PgUp", v.MenuPlace())
	}
	place = screen.Shorten(place, right-box.Min.X-clockWidth-canvas.Width(game)-7)
	left := c.Write(box.Min.X+2, box.Min.Y, space, game, space, canvas.Dim.Span(place), space)
	c.Write(max(left+1, box.Min.X+(box.Dx()-clockWidth)/2), box.Min.Y, timer...)
}

type bottomEdge struct {
	health, maxHealth int
	status, toggle    string
	seated            bool
	followsOthers     bool
}

func (v *View) bottomEdge() bottomEdge {
	score := &v.frame.Scores[v.seat]
	switch {
	case v.Replay != nil:
		return v.replayEdge()
	case v.seat == sim.Nobody && v.Queued:
		return bottomEdge{status: "watching, in line for a seat"}
	case v.seat == sim.Nobody && v.frame.Room.Ladder:
		return bottomEdge{status: "watching the bot ladder"}
	case v.seat == sim.Nobody:
		return bottomEdge{status: "watching"}
	case v.frame.Players[v.seat].Benched:
		return bottomEdge{status: "in the next round"}
	}
	edge := bottomEdge{health: score.Health, maxHealth: score.MaxHealth, status: score.Status, seated: true}
	if toggled := v.Pilot.Toggled(); toggled != 0 {
		controls := v.Pilot.Controls()
		edge.toggle = controls[slices.IndexFunc(controls, func(c sim.Control) bool {
			return c.Kind == sim.Toggle && c.Button&toggled != 0
		})].Label
	}
	return edge
}

func (v *View) drawBottomEdge(c canvas.Canvas) {
	edge, box := v.shown.bottom, v.layout.box
	drawEdge(c, v.layout.bottomEdge(), "╰", "╯", v.shown.open.bottom)
	x, y, hints, right := box.Min.X+1, box.Max.Y-1, v.edgeHints(), box.Max.X
	if v.layout.compact && len(hints) > 0 { // the first is the way to all else
		right -= screen.Width(hints[0].Keys+hints[0].Label) + 4
	}
	if edge.maxHealth > 0 {
		full, empty := gauge(edge.health, edge.maxHealth)
		x = c.Write(x, y, space, full, empty)
	}
	for _, word := range [...]canvas.Span{canvas.Warm.Span(edge.toggle), canvas.Accent.Span(edge.status)} {
		if word.Text != "" && right-x > 4 {
			word.Text = screen.Shorten(word.Text, right-x-3)
			x = c.Write(x, y, space, word)
		}
	}
	if x > box.Min.X+1 {
		x = c.Write(x, y, space)
	}

	for ; len(hints) > 0; hints = hints[:len(hints)-1] {
		shown := slices.Clone(hints)
		if v.layout.compact { // so that the first stays under the same finger
			slices.Reverse(shown)
		}
		line := " " + hintLine(shown) + " "
		if left := box.Max.X - 1 - canvas.Measure(line).X; left >= x {
			c.Styled(image.Rect(left, y, box.Max.X-1, y+1), line)
			return
		}
	}
}

func gauge(health, maxHealth int) (full, empty canvas.Span) {
	const mostCells = 8
	cells := min(maxHealth, mostCells)
	lit := min(max((health*cells+maxHealth-1)/maxHealth, 0), cells)
	tone := canvas.Good
	if 3*health <= maxHealth {
		tone = canvas.Bad
	} else if health < maxHealth {
		tone = canvas.Warm
	}
	return tone.Span(strings.Repeat("♥", lit)), canvas.Dim.Span(strings.Repeat("·", cells-lit))
}
