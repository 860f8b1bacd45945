package entrants

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A row is numbered as a spreadsheet shows it.
type row struct {
	number int
	cells  []string
	// broken says that a quote in it is never closed, or has text after it.
	broken bool
}

func (r row) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[i])
}

// column returns -1 if no cell has the title.
func (r row) column(title string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), title) })
}

func (r row) isHeading() bool { return r.column("name") >= 0 && r.column("command") >= 0 }

func (r row) blankFrom(i int) bool {
	return strings.TrimSpace(strings.Join(r.cells[min(i, len(r.cells)):], "")) == ""
}

// separatorLine is how a file tells Excel its separator. It is not one of the rows.
var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([^"\n])"?[,;\t]*\n`)

// readTable uses the separator with which some row has both headings. What is above that row is a title.
func readTable(text string) (heading row, rows []row, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	separators := ",;\t|"
	if found := separatorLine.FindStringSubmatch(text); found != nil {
		separators, text = found[1]+separators, text[len(found[0]):]
	}
	for _, separator := range separators {
		rows = split(text, separator)
		at := slices.IndexFunc(rows, row.isHeading)
		if at < 0 {
			continue
		}
		heading, rows = rows[at], rows[at+1:]
		if i := slices.IndexFunc(rows, func(r row) bool { return r.broken }); i >= 0 {
			return row{}, nil, fmt.Errorf("row %d: a cell starts with a double quote, and does not end with one", rows[i].number)
		}
		return heading, rows, nil
	}
	return row{}, nil, errors.New(`no row has the headings "name" and "command": put them above the two columns`)
}

func split(text string, separator rune) (rows []row) {
	reader, lines := newReader(text, separator), strings.Split(text, "\n")
	breaksInCells := 0
	for {
		cells, err := reader.Read()
		fault, isFault := errors.AsType[*csv.ParseError](err)
		switch {
		case err == nil:
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{number: line - breaksInCells, cells: cells})
			breaksInCells += strings.Count(strings.Join(cells, ""), "\n")
		case !isFault: // the end, or a separator that cannot be one
			return rows
		case errors.Is(err, csv.ErrBareQuote) && fault.StartLine == fault.Line:
			// A command that was typed by hand has quotes inside it. The whole file is not read
			// so leniently, since one open quote would then swallow the rows below it.
			lenient := newReader(lines[fault.Line-1], separator)
			lenient.LazyQuotes = true
			cells, err = lenient.Read()
			rows = append(rows, row{number: fault.Line - breaksInCells, cells: cells, broken: err != nil})
		default:
			rows = append(rows, row{number: fault.StartLine - breaksInCells, broken: true})
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}
