package hud

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// resultRows fit on the smallest stage, with the lines around them.
const resultRows = 9

func (v *View) results() string {
	result, own := v.frame.Result, -1
	if v.seat != sim.Nobody {
		own = result.Find(v.frame.Players[v.seat].ID, v.seat)
	}
	// The names take no more width than they need, which leaves the sidebar in sight.
	names, columns := canvas.Columns{-len(fmt.Sprint(len(result.Standings))), len("name")}, v.figureColumns(8)
	for _, s := range result.Standings {
		names[1] = max(names[1], screen.Width(s.Name+tagOf(partyOf(s).Person)))
	}
	names[1] = min(names[1], v.nameWidth(columns, -names[0]))
	// Where nothing is rated, the running score takes the rating's place.
	last, lastOf := "rating", func(i int) string { return v.frame.Stakes[i].Label() }
	if v.Replay != nil {
		last = ""
	} else if panel := v.frame.Panel; panel != nil && panel.Named && !v.frame.Room.Rated && !result.Cooperative {
		last, lastOf = "all wins", func(i int) string { return winsOf(panel, result.Standings[i].ID) }
	}
	lines := []string{v.verdict(own), "", names.Head("#", "name") + " " + columns.head(last)}
	shown := min(len(result.Standings), resultRows)
	for i, s := range result.Standings {
		// The player's own row takes the last one that there is room for.
		if i != own && (i >= shown || i == shown-1 && own >= shown) {
			continue
		}
		line := nameCells(names, partyOf(s), fmt.Sprint(s.Place), i == own) + " " + columns.Row(s.Points, s.Kills, s.Deaths, lastOf(i))
		if s.Left && columns.narrow {
			line = nameCells(names, partyOf(s), fmt.Sprint(s.Place), i == own) + " " + columns.Row(s.Points, s.Kills, s.Deaths, strings.TrimSpace("left "+lastOf(i)))
		} else if s.Left {
			line += canvas.Dim.Text(" left")
		}
		lines = append(lines, line)
	}
	if more := len(result.Standings) - shown; more > 0 {
		lines = append(lines, canvas.Dim.Text(fmt.Sprintf("     and %d more who left", more)))
	} else {
		lines = append(lines, "")
	}
	tableEnd := len(lines)
	lines = append(lines, v.figures(own, canvas.Measure(lines[2]).X)...)
	if own >= 0 && v.frame.Stakes[own].Daily.Explain() != "" {
		lines = append(lines, canvas.Warm.Text(v.frame.Stakes[own].Daily.Explain()))
	}
	if own >= 0 && v.frame.Stakes[own].Explain() != "" {
		lines = append(lines, canvas.Dim.Text(v.frame.Stakes[own].Explain()))
	}
	if v.Replay != nil {
		return canvas.Lines(slices.Insert(lines, v.keysAt(tableEnd, len(lines)), v.replayEndText())...)
	}
	lines = append(lines, v.gains(own, canvas.Height(canvas.Lines(lines...))+canvas.Height(v.nextRoundText()))...)
	lines = slices.Insert(lines, v.keysAt(tableEnd, len(lines)), v.nextRoundText())
	var hints []string
	replay := "leave, and watch the replay"
	if columns.narrow {
		replay = "leave for the replay"
	}
	if OffersReplay(v.frame, v.seat) {
		hints = append(hints, v.Layout.Label(ReplayPlace), replay)
	}
	if len(Rivals(v.frame, v.seat)) > 0 {
		hints = append(hints, v.Layout.Label(ChallengePlace), "challenge")
	}
	lines[1] = canvas.Hints(hints...)
	return canvas.Lines(lines...)
}

// keysAt returns the row for what comes next. In a small window the rest may have to be scrolled to.
func (v *View) keysAt(tableEnd, end int) int {
	if v.layout.compact {
		return tableEnd
	}
	return end
}

func winsOf(panel *spec.Panel, id int64) string {
	if i := slices.IndexFunc(panel.Score, func(t spec.Total) bool { return t.ID == id }); i >= 0 {
		return fmt.Sprintf("%d of %d", panel.Score[i].Wins, panel.Score[i].Rounds)
	}
	return ""
}

// figures says how the player played, in at most two lines. A spectator gets the leader's.
func (v *View) figures(own, width int) (lines []string) {
	standings := v.frame.Result.Standings
	if len(standings) == 0 || len(standings[max(own, 0)].Figures) == 0 {
		return nil
	}
	var line []canvas.Span
	if own < 0 {
		line = append(line, nameOf(partyOf(standings[0])), canvas.Dim.Span(": "))
	}
	for _, figure := range standings[max(own, 0)].Figures {
		spans := []canvas.Span{canvas.Dim.Span(figure.Name + " "), canvas.Bright.Bold(figure.Value)}
		if canvas.Width(line...)+canvas.Width(spans...) > width {
			lines, line = append(lines, canvas.Render(line...)), nil
		}
		line = append(append(line, spans...), canvas.Dim.Span("  "))
	}
	lines = append(lines, canvas.Render(line[:len(line)-1]...))
	if v.layout.compact {
		return lines
	}
	return lines[:min(len(lines), 2)]
}

func partyOf(s round.Standing) room.Party {
	return room.Party{Person: room.Person{ID: s.ID, Name: s.Name, Bot: s.Bot}, Seat: s.Seat, Team: s.Team}
}

func (v *View) verdict(own int) string {
	result := v.frame.Result
	first := slices.IndexFunc(result.Standings, func(s round.Standing) bool { return s.Won })
	switch {
	case result.Cooperative && result.Timed:
		return timedVerdict(result)
	case result.Cooperative:
		return canvas.Bright.Strong(spec.SharedScore(result.TeamPoints[sim.NoTeam], v.frame.Room.Mode.Objective, len(result.Standings)) + ".")
	case result.Draw:
		return canvas.Bright.Strong("A draw.")
	case first < 0:
		return canvas.Bright.Strong("The round is over.")
	}
	winner := partyOf(result.Standings[first])
	name := cmp.Or(teamNames[winner.Team], winner.Label())
	verdict := nameOf(winner).Tone.Strong(name + " wins!")
	if own >= 0 && result.Standings[own].Won && v.Replay == nil {
		verdict += canvas.Warm.Strong("  ★ You win ★")
	}
	return verdict
}

const noMoreRounds = "No more rounds: the server is shutting down."

func (v *View) nextRoundText() string {
	if v.frame.Room.Tournament != "" && v.frame.Next != room.Shutdown {
		return "The tournament goes on by itself."
	}
	if v.retries() && v.frame.Next == room.AnotherRound {
		return fmt.Sprintf("Next run in %-2d  ", v.secondsLeft()) + v.readyHint("retry")
	}
	switch v.frame.Next {
	case room.Shutdown:
		return canvas.Warm.Text(noMoreRounds)
	case room.MoreWaiting:
		return canvas.Lines("Next round when the room is full, or all are ready.", v.readyHint("rematch"))
	}
	return fmt.Sprintf("Next round in %-2d  ", v.secondsLeft()) + v.readyHint("rematch")
}
