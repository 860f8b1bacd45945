package stats_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/store"
)

func TestTheCSVHasAByteOrderMarkAndEndsItsLinesInCRLF(t *testing.T) {
	text := stats.RoundsCSV([]store.Round{{Players: []store.RoundPlayer{{Name: "Renée"}}}})
	if !strings.HasPrefix(text, "\xef\xbb\xbfround,") || !strings.Contains(text, ",Renée,") || strings.Count(text, "\r\n") != 2 || strings.Count(text, "\n") != 2 {
		t.Errorf("got %q", text)
	}
}

func FuzzNoNameBecomesAFormula(f *testing.F) {
	for _, name := range []string{"ada", "=1+1", "+A1", "-2", "@SUM(A1)", "＝1", `a","=1`, "a;=1", ` =1`, `";=1`, "a,=1", "\t=1", "\r=1", "a\n=1"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		text := stats.RoundsCSV([]store.Round{{Room: name, Map: name, Players: []store.RoundPlayer{{Name: name}}}})
		// A spreadsheet parts cells at commas or at semicolons, by its country.
		for _, comma := range ",;" {
			reader := csv.NewReader(strings.NewReader(text))
			reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = comma, true, -1
			rows, err := reader.ReadAll()
			if err != nil || comma == ',' && (len(rows) != 2 || len(rows[1]) != len(rows[0])) {
				t.Fatalf("%q: %v", text, err)
			}
			for _, row := range rows {
				for _, cell := range row {
					if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell)); strings.ContainsRune("=+-@＝＋－＠", first) {
						t.Errorf("parted at %q, %q has the cell %q", comma, text, cell)
					}
				}
			}
		}
	})
}
