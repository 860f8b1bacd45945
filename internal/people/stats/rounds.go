package stats

import (
	"context"
	"encoding/csv"
	"fmt"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// Rounds returns the results of a room or tournament, for an account that played there
// or owns it, or for an admin. Others are not told whether there is such a room.
func (r Reporter) Rounds(ctx context.Context, name string, of store.RoundsOf, account int64, admin bool) ([]store.Round, error) {
	switch {
	case admin:
		account = 0
	case account <= 0:
		return nil, refusal.New("guest", "Results are for those who played there, and a guest cannot show that they did.")
	}
	rounds, err := r.Store.RoomRounds(ctx, strings.ToLower(name), of, account)
	return rounds, store.Refusal(r.Log, err)
}

// ByteOrderMark begins a CSV. Without it, Excel reads the file in a local encoding.
const ByteOrderMark = "\ufeff"

// RoundsCSV has a heading, and a row for each player of each round.
func RoundsCSV(rounds []store.Round) string {
	var file strings.Builder
	file.WriteString(ByteOrderMark)
	writer := csv.NewWriter(&file)
	writer.UseCRLF = true
	row := strings.Fields("round ended room game mode map finished name guest bot team place points kills deaths won left_early")
	_ = writer.Write(row) // a builder takes everything
	for i, r := range rounds {
		for _, p := range r.Players {
			row = row[:0]
			for _, value := range []any{
				i + 1, r.Ended.Format(time.DateTime), r.Room, r.Game, r.Mode, r.Map, r.Finished,
				p.Name, p.Guest, p.Bot, spec.SideNames[p.Team], p.Place, p.Points, p.Kills, p.Deaths, p.Won, p.Left,
			} {
				row = append(row, cell(value))
			}
			_ = writer.Write(row)
		}
	}
	writer.Flush()
	return file.String()
}

// formulaSigns start a formula in some spreadsheet, also at full width.
const formulaSigns = "=+-@＝＋－＠"

// cell puts an apostrophe wherever a spreadsheet could see a formula begin: at the
// start of a text, or after a semicolon, which parts cells in many countries.
func cell(value any) string {
	words, isText := value.(string)
	if !isText {
		return fmt.Sprint(value)
	}
	parts := strings.Split(plaintext.Clean(words), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, `" `), formulaSigns) == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
