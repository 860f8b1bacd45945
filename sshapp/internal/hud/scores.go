package hud

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hovershell/hovershell/internal/play/room"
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

// figureColumns are for a score, kills, deaths and one more.
type figureColumns struct {
	canvas.Columns
	// narrow has kills and deaths in one column.
	peaceful, narrow bool
}

// figureColumns leaves kills and deaths out of a game of turns that has had none.
func (v *View) figureColumns(lastWidth int) figureColumns {
	died := slices.ContainsFunc(v.frame.Players[:], func(p room.Player) bool { return p.Kills+p.Deaths > 0 })
	switch {
	case !died && len(v.frame.Room.Game.Controls) == 0:
		return figureColumns{Columns: canvas.Columns{-5, -lastWidth}, peaceful: true}
	case v.dialogWidth() < narrowWidth:
		return figureColumns{Columns: canvas.Columns{-5, -5, -lastWidth}, narrow: true}
	}
	return figureColumns{Columns: canvas.Columns{-5, -5, -6, -lastWidth}}
}

func (c figureColumns) head(last string) string {
	if c.narrow {
		return canvas.Dim.Text(c.Columns.Row("score", "k/d", last))
	}
	return canvas.Dim.Text(c.Row("score", "kills", "deaths", last))
}

// nameWidth returns what the columns leave to names, after a marker and a place of some width.
func (v *View) nameWidth(c figureColumns, placeWidth int) int {
	return v.layout.dialogArea().Dx() - 4 - canvas.Measure("►   "+c.head("")).X - placeWidth
}

func (c figureColumns) Row(score, kills, deaths, last any) string {
	if c.peaceful {
		return c.Columns.Row(score, last)
	}
	if c.narrow {
		return c.Columns.Row(score, fmt.Sprint(kills, "/", deaths), last)
	}
	return c.Columns.Row(score, kills, deaths, last)
}

func (v *View) scoreTable() string {
	columns := v.figureColumns(4)
	names := canvas.Columns{1, min(22, 1+v.nameWidth(columns, 1))}
	lines := []string{names.Head("#", "name") + columns.head("ms")}
	for _, seat := range v.standings() {
		player := &v.frame.Players[seat]
		place, latency := "-", "-"
		if player.Place > 0 {
			place = strconv.Itoa(player.Place)
		}
		if player.ID != 0 && !player.Away && v.Replay == nil {
			latency = strconv.FormatInt(player.Latency.Milliseconds(), 10)
		}
		lines = append(lines, nameCells(names, player.Party, place, seat == v.seat)+columns.Row(v.frame.Scores[seat].Points, player.Kills, player.Deaths, latency))
	}
	return canvas.Lines(lines...)
}
