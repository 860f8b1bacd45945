package hud

import (
	"strconv"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// nameCells begins a row of the scores or the results.
func nameCells(names canvas.Columns, party room.Party, place string, own bool) string {
	marker := "  "
	if own {
		marker = canvas.Bright.Strong("► ")
	}
	return marker + nameOf(party).Tone.Text(names.Row(place, party.Name+tagOf(party.Person)))
}

func (v *View) scoreTable() string {
	names, columns := canvas.Columns{1, 22}, canvas.Columns{-5, -5, -6, -4}
	lines := []string{names.Head("#", "name") + canvas.Dim.Text(columns.Row("score", "kills", "deaths", "ms"))}
	for _, seat := range v.standings() {
		player := &v.frame.Players[seat]
		place, latency := "-", "-"
		if player.Place > 0 {
			place = strconv.Itoa(player.Place)
		}
		if player.ID != 0 && !player.Away {
			latency = strconv.FormatInt(player.Latency.Milliseconds(), 10)
		}
		lines = append(lines, nameCells(names, player.Party, place, seat == v.seat)+columns.Row(v.frame.Scores[seat].Points, player.Kills, player.Deaths, latency))
	}
	return canvas.Lines(lines...)
}
