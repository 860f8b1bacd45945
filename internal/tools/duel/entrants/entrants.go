// Package entrants reads a contest's list of names and commands, as a spreadsheet saves it.
package entrants

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

const (
	maxFile = 1 << 20
	// maxName is in characters.
	maxName = 64
)

// An Entrant has a name that no other in its list has.
type Entrant struct {
	Name string
	// Command is a shell command, or the level of a built-in bot.
	Command string
}

// A List is what a file holds.
type List struct {
	Entrants []Entrant
	// Windows1252 says that the file was not Unicode, so its accents may have been misread.
	Windows1252 bool
}

// ReadFile is [Parse] for a file on disk.
func ReadFile(path string) (List, error) {
	file, err := os.Open(path)
	if err != nil {
		return List{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err != nil {
		return List{}, err
	}
	list, err := Parse(data)
	if err != nil {
		return List{}, fmt.Errorf("%s: %w", path, err)
	}
	return list, nil
}

// Parse reads the rows under the headings name and command. Its error names every row that is wrong.
func Parse(data []byte) (List, error) {
	if len(data) > maxFile {
		return List{}, errors.New("it has over 1 MB, which is too much for a list of entrants")
	}
	// Excel's plain "CSV" is in Windows-1252, in western Europe and the Americas.
	unmarked := encoding.Nop
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	if err != nil || slices.Contains(decoded, 0) {
		return List{}, errors.New(`it is not a CSV file: in the spreadsheet, save it as "CSV UTF-8"`)
	}
	heading, rows, err := readTable(string(decoded))
	if err != nil {
		return List{}, err
	}
	hasMark := data[0] >= 0xFE // as in UTF-16
	list := List{Windows1252: unmarked != encoding.Nop && !hasMark}
	list.Entrants, err = entrantsOf(heading, rows)
	return list, err
}

func entrantsOf(heading row, rows []row) (all []Entrant, err error) {
	name, command := heading.column("name"), heading.column("command")
	for _, title := range []string{"name", "command"} {
		if rest := (row{cells: heading.cells[heading.column(title)+1:]}); rest.column(title) >= 0 {
			return nil, fmt.Errorf("row %d: two columns are headed %q", heading.number, title)
		}
	}
	var problems []error
	firstRow := map[string]int{}
	for _, r := range rows {
		if r.blankFrom(0) || r.isHeading() {
			continue
		}
		e := Entrant{
			Name:    norm.NFC.String(strings.Join(strings.Fields(plaintext.Clean(r.cell(name))), " ")),
			Command: strings.ReplaceAll(r.cell(command), "\u00a0", " "), // pasted from a web page, it looks like a space
		}
		problem, key := e.problem(), strings.ToLower(e.Name)
		if !r.blankFrom(len(heading.cells)) {
			problem = "it has more cells than there are headings: put double quotes round a cell that holds the separator"
		} else if problem == "" && firstRow[key] > 0 {
			problem = fmt.Sprintf("%s is also the name in row %d: make them differ", e.Name, firstRow[key])
		}
		if problem != "" {
			problems = append(problems, fmt.Errorf("row %d: %s", r.number, problem))
			continue
		}
		all, firstRow[key] = append(all, e), r.number
	}
	if len(all)+len(problems) == 0 {
		return nil, fmt.Errorf("it has no entrants under the headings in row %d", heading.number)
	}
	return all, errors.Join(problems...)
}

func (e Entrant) problem() string {
	switch {
	case e.Name == "":
		return "the name is empty"
	case utf8.RuneCountInString(e.Name) > maxName:
		return fmt.Sprintf("the name has more than %d characters", maxName)
	case e.Command == "":
		return e.Name + " has no command: give one, or delete the row"
	case strings.Contains(e.Command, "\n"):
		return "the command of " + e.Name + " has more than one line"
	}
	return ""
}
