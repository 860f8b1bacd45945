package tanks

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// A layout is a parsed map.
type layout struct {
	grid
	spawns  []cell
	pickups []site
	bases   [2]site // blue, red
	lines   []int   // the file's line for each row

	// The course, which a map may lack.
	start  vector
	stages []stage
	medals sim.Medals
}

var pickupKinds = map[rune]string{'R': repairKind, 'F': rapidKind, 'W': weaponKind}

var plainText = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n")

// checkMap is the game's CheckMap.
func checkMap(text string) error {
	l, course, err := readMap(text)
	if err != nil {
		return err
	}
	return l.checkBanks(course)
}

func parseMap(text string) (*layout, error) {
	l, _, err := readMap(text)
	return l, err
}

func readMap(text string) (l *layout, course []courseLine, err error) {
	l = &layout{}
	number := 0
	for line := range strings.Lines(plainText.Replace(text)) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == ';' {
			continue
		}
		if words := strings.Fields(line); isCourseWord(words[0]) {
			course = append(course, courseLine{number, words})
		} else if err := l.addRow(line, number); err != nil {
			return nil, nil, err
		}
	}
	if l.rows == 0 {
		return nil, nil, errors.New("line 1: the map has no rows")
	}
	if err := l.check(); err != nil {
		return nil, nil, err
	}
	return l, course, l.readCourse(course)
}

func (l *layout) addRow(line string, number int) error {
	if l.rows == maxRows {
		return fmt.Errorf("line %d: a map has at most %d rows", number, maxRows)
	}
	l.lines = append(l.lines, number)
	for column, char := range line {
		here := cell{column, l.rows}
		if column == maxColumns {
			return fmt.Errorf("line %d: a row has at most %d tiles", number, maxColumns)
		}
		switch char {
		case floorTile, wallTile, '1', '2', '3':
			l.tiles = append(l.tiles, byte(char))
			continue
		case 'S':
			l.spawns = append(l.spawns, here)
		case 'R', 'F', 'W':
			l.pickups = append(l.pickups, site{here.centre(), pickupKinds[char]})
		case 'A', 'B':
			base := &l.bases[char-'A']
			if base.kind != "" {
				return l.errorAt(here, "there is a base %c already, on line %d", char, l.lines[base.cell().row])
			}
			*base = site{here.centre(), baseKind}
		default:
			return l.errorAt(here, "%q is not a tile; use . # 1 2 3 S R F W A or B, in a UTF-8 file", char)
		}
		l.tiles = append(l.tiles, floorTile)
	}
	if l.rows > 0 && len(line) != l.columns {
		return fmt.Errorf("line %d: this row has %d tiles, but the row on line %d has %d", number, len(line), l.lines[0], l.columns)
	}
	l.columns = len(line)
	l.rows++
	return nil
}

func (l *layout) errorAt(at cell, format string, args ...any) error {
	return fmt.Errorf("line %d, column %d: %s", l.lines[at.row], at.column+1, fmt.Sprintf(format, args...))
}
