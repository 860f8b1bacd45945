package hud

import (
	"fmt"
	"strconv"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

func (v *View) scoreTable() string {
	names, figures := canvas.Columns{1, 22}, canvas.Columns{-5, -5, -6, -4}
	lines := []string{names.Head("#", "name") + canvas.Dim.Text(figures.Row("score", "kills", "deaths", "ms"))}
	for _, seat := range v.standings() {
		player := &v.frame.Players[seat]
		marker, place, latency := "  ", "-", "-"
		if seat == v.seat {
			marker = canvas.Bright.Strong("► ")
		}
		if player.Place > 0 {
			place = strconv.Itoa(player.Place)
		}
		if player.ID != 0 && !player.Away {
			latency = strconv.FormatInt(player.Latency.Milliseconds(), 10)
		}
		lines = append(lines, marker+
			nameOf(player.Party).Tone.Text(names.Row(place, player.Name+tagOf(player.Person)))+
			figures.Row(v.frame.Scores[seat].Points, player.Kills, player.Deaths, latency))
	}
	return canvas.Lines(lines...)
}

func (v *View) results() string {
	return canvas.Lines("", v.verdict(), "", v.scoreTable(), "",
		fmt.Sprintf("Next round in %-2d  ", v.secondsLeft())+v.readyHint("rematch"))
}

func (v *View) verdict() string {
	for _, seat := range v.standings() {
		winner := &v.frame.Players[seat]
		if !winner.Won {
			continue
		}
		verdict := winner.Label() + " wins!"
		if winner.Team != sim.NoTeam {
			verdict = [...]string{sim.Blue: "Blue", sim.Red: "Red"}[winner.Team] + " wins!"
		}
		verdict = nameOf(winner.Party).Tone.Strong(verdict)
		if v.frame.Players[v.seat].Won {
			verdict += canvas.Warm.Strong("  ★ You win ★")
		}
		return verdict
	}
	return canvas.Bright.Strong("A draw.")
}
