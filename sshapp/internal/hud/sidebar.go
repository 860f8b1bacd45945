package hud

import (
	"cmp"
	"hash/maphash"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

type sidebar struct {
	scores  uint64
	own     sim.Seat
	kills   int
	metered bool
	ghost   ghostLine
}

type scoresKey struct{}

func (v *View) sidebar() sidebar {
	scores := room.Shared(v.frame, scoresKey{}, func() uint64 { return hashScores(v.frame) })
	v.metered = v.seat != sim.Nobody && (v.metered || v.frame.Scores[v.seat].Meters[0].Name != "")
	own := v.seat
	if own == sim.Nobody && v.layout.cropped() {
		own = v.camera.seat
	}
	return sidebar{scores: scores, own: own, kills: v.kills, metered: v.metered, ghost: v.ghostLine()}
}

var scoresSeed = maphash.MakeSeed()

// hashScores stands for all that the sidebar takes from a frame, so that each
// viewer keeps and compares one word.
func hashScores(frame *room.Frame) uint64 {
	var hash maphash.Hash
	hash.SetSeed(scoresSeed)
	maphash.WriteComparable(&hash, frame.TeamPoints)
	maphash.WriteComparable(&hash, frame.Sides)
	maphash.WriteComparable(&hash, frame.Room.Watchers)
	for seat := range frame.Players {
		p := &frame.Players[seat]
		maphash.WriteComparable(&hash, scoreRow{p.ID, p.Name, frame.Scores[seat].Points, p.Place, p.Ready, p.Away, p.Benched})
	}
	return hash.Sum64()
}

type scoreRow struct {
	id                   int64
	name                 string
	points, place        int
	ready, away, benched bool
}

// standings returns the taken seats, the leader first.
func (v *View) standings() []sim.Seat {
	seats := make([]sim.Seat, 0, sim.MaxSeats)
	for seat := range v.frame.Players {
		if v.frame.Players[seat].Name != "" {
			seats = append(seats, sim.Seat(seat))
		}
	}
	players, scores := &v.frame.Players, &v.frame.Scores
	slices.SortStableFunc(seats, func(a, b sim.Seat) int {
		const last = sim.MaxSeats + 1
		return cmp.Or(
			cmp.Or(players[a].Place, last)-cmp.Or(players[b].Place, last),
			int(players[a].Team-players[b].Team),
			scores[b].Points-scores[a].Points)
	})
	return seats
}

func (v *View) drawSidebar(c canvas.Canvas) {
	if v.layout.hasStrip() {
		v.drawStrip(c)
		return
	}
	area := v.layout.sidebar
	v.drawHeading(c)
	y := area.Min.Y + 1
	for _, seat := range v.standings() {
		y = v.drawScore(c, y, seat)
	}
	y = v.drawSides(c, v.drawGhostLine(c, y))
	area.Max.Y = v.meterRows().Min.Y
	v.drawMeters(c)

	const minFeed = 4
	hints := v.sideHints()
	hints = hints[:min(len(hints), max(0, area.Max.Y-y-minFeed-2))]
	bottom := area.Max.Y - len(hints)
	for i, hint := range hints {
		x := c.Write(area.Min.X+1, bottom+i, canvas.Warm.Span(hint.Keys), space)
		c.Write(max(x, area.Min.X+7), bottom+i, canvas.Dim.Span(hint.Label))
		c.TapKey(image.Rect(area.Min.X, bottom+i, area.Max.X, bottom+i+1), hint.Keys)
	}
	v.drawFeed(c, y+1, bottom-1)
}

func (v *View) drawHeading(c canvas.Canvas) {
	area, frame := v.layout.sidebar, v.frame
	right := area.Max.X
	if frame.Room.Watchers > 0 && (frame.Room.Mode.Sides() == nil || area.Dx() == maxSidebar) {
		right = c.WriteRight(right, area.Min.Y, space, canvas.Dim.Span(strconv.Itoa(frame.Room.Watchers)+" watching"))
	}
	if mode := &frame.Room.Mode; mode.Cooperative {
		points := frame.TeamPoints[sim.NoTeam]
		c.Write(area.Min.X+1, area.Min.Y, canvas.Bright.Bold(strconv.Itoa(points)), space, canvas.Dim.Span(spec.Unit(points, mode.Objective)))
		return
	}
	if !frame.Room.Mode.Teams {
		c.Write(area.Min.X+1, area.Min.Y, canvas.Dim.Span(screen.Shorten(frame.Room.Name, right-area.Min.X-1)))
		return
	}
	c.Write(area.Min.X+1, area.Min.Y, teamScore(frame)...)
}

func teamScore(frame *room.Frame) []canvas.Span {
	return []canvas.Span{
		canvas.SeatTone(sim.Nobody, sim.Blue).Bold("Blue " + strconv.Itoa(frame.TeamPoints[sim.Blue])),
		canvas.Dim.Span(" : "),
		canvas.SeatTone(sim.Nobody, sim.Red).Bold(strconv.Itoa(frame.TeamPoints[sim.Red]) + " Red"),
	}
}

// drawScore returns the next free row. A long name takes two, and is never cut.
func (v *View) drawScore(c canvas.Canvas, y int, seat sim.Seat) int {
	area, player := v.layout.sidebar, &v.frame.Players[seat]
	name := nameOf(player.Party)
	if seat == v.shown.sidebar.own {
		name.Bold = true
		c.Write(area.Min.X, y, canvas.Bright.Bold("►"))
	}
	x := c.Write(area.Min.X+1, y, canvas.Span{Text: strconv.Itoa(int(seat)), Tone: name.Tone, Bold: true}, space, name)
	tags := canvas.Dim.Span(tagOf(player.Person) + stateOf(player))
	points := canvas.Bright.Bold(strconv.Itoa(v.frame.Scores[seat].Points))
	if x+canvas.Width(tags, space, points) > area.Max.X {
		x, y = area.Min.X+2, y+1
	}
	c.Write(x, y, tags)
	c.WriteRight(area.Max.X, y, points)
	return y + 1
}

// drawSides says how each side is doing, and returns the next free row.
func (v *View) drawSides(c canvas.Canvas, y int) int {
	for _, team := range v.frame.Room.Mode.Sides() {
		if status := v.frame.Sides[team].Status; status != "" && !v.frame.Room.Mode.Tutorial {
			status = screen.Shorten(strings.TrimSpace(teamNames[team]+" "+status), v.layout.sidebar.Dx()-1)
			c.Write(v.layout.sidebar.Min.X+1, y, canvas.SeatTone(sim.Nobody, team).Bold(status))
			y++
		}
	}
	return y
}

var teamNames = [...]string{sim.Blue: "Blue", sim.Red: "Red"}

func nameOf(party room.Party) canvas.Span {
	return canvas.SeatTone(party.Seat, party.Team).Span(party.Name)
}

func tagOf(person room.Person) string {
	switch {
	case person.Bot:
		return " [bot]"
	case person.Guest() && !strings.HasPrefix(strings.ToLower(person.Name), "guest"):
		return " [guest]"
	default:
		return ""
	}
}

func stateOf(player *room.Player) string {
	switch {
	case player.Away:
		return " away"
	case player.Benched:
		return " next"
	case player.Ready:
		return " ready"
	default:
		return ""
	}
}
