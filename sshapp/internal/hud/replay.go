package hud

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// The places of a replay's own keys, and of the one that leads to it from the results.
const (
	ReplayPlace       = "v"
	NextKillPlace     = "n"
	PreviousKillPlace = "p"
	SharePlace        = "s"
	GIFPlace          = "g"
	ReplayHelpPlace   = "m"
	ScoresPlace       = "t"
	FollowNextPlace   = "f"
	StartPlace        = "b"
	EndPlace          = "e"
	StepBackPlace     = "u"
	StepOnPlace       = "i"
	BackPlace         = ","
	ForwardPlace      = "."
)

// A progress is what the bar under a replay shows.
type progress struct {
	playback.Status
	cell int
}

// barCells leaves room for the words at both ends.
func (v *View) barCells() int {
	return max(1, v.layout.chat.Dx()-len(" paused 0.25x  10:00.00  10:00 "))
}

func (v *View) cellOf(frame int) int { return frame * (v.barCells() - 1) / v.Replay.Frames }

func (v *View) progress() (p progress) {
	if v.Replay == nil {
		return p
	}
	p.Status = v.Replay.Status()
	p.cell = v.cellOf(p.Frame)
	if !p.Paused {
		p.Frame -= p.Frame % v.Replay.TickRate
	}
	return p
}

// drawProgress takes the place of the chat. Kills are marked on the bar.
func (v *View) drawProgress(c canvas.Canvas) {
	area, now := v.layout.chat, v.shown.progress
	at := v.Replay.TimeOf(now.Frame)
	state, clock := canvas.Good.Bold(fmt.Sprintf("%-13s", "► "+now.Speed.String())), playback.Clock(at)
	if now.Paused {
		state, clock = canvas.Warm.Bold(fmt.Sprintf("%-13s", "paused "+now.Speed.String())), fmt.Sprintf("%s.%02d", clock, at%time.Second/(10*time.Millisecond))
	}
	bar := []rune(strings.Repeat("─", v.barCells()))
	for _, kill := range v.Replay.Kills {
		bar[v.cellOf(kill.Frame)] = '┴'
	}
	c.Write(area.Min.X+1, area.Min.Y, state, canvas.Bright.Span(fmt.Sprintf("%8s ", clock)),
		canvas.Accent.Span(string(bar[:now.cell])), canvas.Bright.Bold("█"), canvas.Dim.Span(string(bar[now.cell+1:])+" "+playback.Clock(v.Replay.Length())))
	below := image.Rect(area.Min.X+1, area.Min.Y+1, area.Max.X, area.Max.Y)
	switch {
	case v.Notice != "" && below.Empty():
		c.Clear(area, canvas.Night).Styled(area, " "+canvas.Warm.Text(v.Notice))
	case v.Notice != "":
		c.Styled(below, canvas.Fold(canvas.Warm.Text(v.Notice), below.Dx()))
	case v.layout.hasStrip():
		c.Styled(below, canvas.Fold(hintLine(v.replayHints()), below.Dx()))
	}
}

func (v *View) replayHints() []keys.Hint {
	if v.Unattended {
		return nil
	}
	return []keys.Hint{
		{Keys: "Space", Label: "pause"}, {Keys: v.pairOr("←→", "h", "l"), Label: "seek"}, {Keys: v.Layout.Label(NextKillPlace), Label: "next kill"},
		{Keys: v.pairOr("↑↓", "j", "k"), Label: "speed"}, {Keys: v.keyOr("1-8", FollowNextPlace), Label: "follow"}, {Keys: v.escKey(), Label: "leave"},
	}
}

func (v *View) replayEdge() bottomEdge {
	if v.seat == sim.Nobody || v.frame.Players[v.seat].Name == "" {
		return bottomEdge{status: v.Replay.Started.Format("2 Jan 2006, 15:04 UTC")}
	}
	score := &v.frame.Scores[v.seat]
	return bottomEdge{health: score.Health, maxHealth: score.MaxHealth, toggle: v.frame.Players[v.seat].Name, status: score.Status}
}

func (v *View) replayHelp(width int) string {
	label := v.Layout.Label
	rows := [][2]string{
		{"Space", "pause, or play"},
		{v.pairOr("← →, "+label("h")+" "+label("l"), "h", "l"), "five seconds back, or on"},
		{v.pairOr("Home, End", StartPlace, EndPlace), "the start, or the results"},
		{v.pairOr(label(BackPlace)+" "+label(ForwardPlace), StepBackPlace, StepOnPlace), "one tick back, or on"},
		{v.pairOr("↑ ↓, "+label("k")+" "+label("j"), "k", "j"), "faster, or slower"},
		{v.pairOr(label(NextKillPlace)+", "+label(PreviousKillPlace), NextKillPlace, PreviousKillPlace), "the next kill, or the last"},
		{v.keyOr("1 to 8, 0", FollowNextPlace), "follow a player, or nobody"},
		{v.keyOr("Tab", ScoresPlace), "scores"},
	}
	if v.Replay.ID != "" {
		rows = append(rows, [2]string{label(SharePlace), "share this moment"}, [2]string{label(GIFPlace), "save the best moment as a GIF"})
	}
	if len(v.frame.Room.Game.Legend) > 0 {
		rows = append(rows, [2]string{v.keyOr("?", ReplayHelpPlace), "legend: what is on the board"})
	}
	rows = append(rows, [2]string{v.escKey(), "leave the replay"})
	return canvas.Lines(canvas.Bright.Wrap(goalOf(&v.frame.Room), min(width, proseWidth)), "", v.helpTable(rows, width))
}

func (v *View) replayEndText() string {
	if v.Unattended {
		return ""
	}
	if v.Replay.ID == "" {
		return canvas.Hints("Space", "watch again", v.escKey(), "leave")
	}
	return canvas.Hints("Space", "watch again", v.Layout.Label(GIFPlace), "save a GIF", v.escKey(), "leave")
}

// gifText has the command and any link in the place of the invitation's.
func (v *View) gifText(width int) string {
	lines := []string{"", canvas.Dim.Text("Run this in a shell:"), canvas.Copyable(v.InviteSSH, width)}
	if v.InviteURL != "" {
		lines = append(lines, canvas.Dim.Text("Or open this in a browser:"), canvas.Copyable(v.InviteURL, width))
	}
	return canvas.Lines(append(lines, "", v.closeHint("Esc"))...)
}

// OffersReplay reports whether a room's results lead to one. A tournament's player may have
// another round to play there, and has the bracket for it.
func OffersReplay(frame *room.Frame, seat sim.Seat) bool {
	return frame != nil && frame.Result != nil && frame.Result.Replay != "" && (frame.Room.Tournament == "" || seat == sim.Nobody)
}
