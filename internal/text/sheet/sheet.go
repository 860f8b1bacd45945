// Package sheet writes CSV files that spreadsheets open correctly, and in which no text becomes a formula.
package sheet

import (
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// ByteOrderMark begins a CSV. Without it, Excel reads the file in a local encoding.
const ByteOrderMark = "\ufeff"

// CSV returns a whole file. A value that is not a string is written as [fmt.Sprint] would.
func CSV(columns []string, rows [][]any) string {
	var file strings.Builder
	file.WriteString(ByteOrderMark)
	writer := csv.NewWriter(&file)
	writer.UseCRLF = true
	_ = writer.Write(cells(columns)) // a builder takes everything
	for _, row := range rows {
		if len(row) == 1 && cell(row[0]) == "" { // readers skip an empty line
			writer.Flush()
			file.WriteString("\"\"\r\n")
		} else {
			_ = writer.Write(cells(row))
		}
	}
	writer.Flush()
	return file.String()
}

func cells[T any](values []T) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = cell(value)
	}
	return row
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
