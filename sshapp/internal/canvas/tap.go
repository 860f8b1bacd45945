package canvas

import (
	"image"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A tap stands for keys, so a page needs no code of its own for one. In a Lip Gloss string,
// tappable text lies between two sequences that take no cells. The first has the keys as
// its parameters, and the second none.
const tapMark = "\x1b[>"

// The keys that type no character.
const (
	KeyUp       = '↑'
	KeyDown     = '↓'
	KeyLeft     = '←'
	KeyRight    = '→'
	KeyPageUp   = '⇞'
	KeyPageDown = '⇟'
	KeyEnter    = '\r'
	KeyEscape   = '\x1b'
	KeyTab      = '\t'
)

// A Press is a key, pressed so many times. Ctrl with a letter is its control character.
type Press struct {
	Key   rune
	Times int
}

// Tappable returns one line on which a tap presses keys.
func Tappable(line string, presses ...Press) string {
	var numbers []string
	for _, press := range presses {
		numbers = append(numbers, strconv.Itoa(int(press.Key)), strconv.Itoa(press.Times))
	}
	return tapMark + strings.Join(numbers, ";") + "m" + line + tapMark + "m"
}

// Steps returns the presses that move a cursor by some places.
func Steps(places int, back, forward rune) Press {
	if places < 0 {
		return Press{back, -places}
	}
	return Press{forward, places}
}

var namedKeys = map[string]rune{
	"Enter": KeyEnter, "Esc": KeyEscape, "Tab": KeyTab, "Space": ' ', "Backspace": '\x7f', "PgUp": KeyPageUp, "PgDn": KeyPageDown,
	"Ctrl+X": 'x' - '`', "Ctrl+Y": 'y' - '`',
}

// keyNamed reports false for a label that is no single key's.
func keyNamed(label string) (rune, bool) {
	if key, size := utf8.DecodeRuneInString(label); size > 0 && size == len(label) {
		return unicode.ToLower(key), true
	}
	key, found := namedKeys[strings.TrimSpace(label)]
	return key, found
}

// hint writes a key and what it does. Of a pair such as "W/S", the words go with the second.
func hint(label, purpose string) string {
	if first, second, isPair := strings.Cut(label, "/"); isPair && first != "" && second != "" {
		return tappableKey(first, Warm.Text(first+"/")) + hint(second, purpose)
	}
	return tappableKey(label, Warm.Text(label)+" "+Dim.Text(purpose))
}

func tappableKey(label, text string) string {
	if key, found := keyNamed(label); found {
		return Tappable(text, Press{key, 1})
	}
	return text
}

// A Tap is what lies under a tapped cell.
type Tap struct {
	Presses []Press
	// Covered means that a panel is there, such as a dialog over a board.
	Covered bool

	at image.Point
}

// TapAt has draw fill in a window that no terminal is sent, and returns what it puts under a cell.
func TapAt(at image.Point, window image.Point, look screen.Look, draw func(Canvas)) Tap {
	tap := Tap{at: at}
	Strips(window, look, func(c Canvas) {
		c.tap = &tap
		draw(c)
	})
	return tap
}

// TapKey has a tap on an area press the key with a label.
func (c Canvas) TapKey(area image.Rectangle, label string) {
	if key, found := keyNamed(label); found && c.tap != nil && c.tap.at.In(area) {
		c.tap.Presses = []Press{{key, 1}}
	}
}

func (t *Tap) cover(area image.Rectangle) {
	if t != nil && t.at.In(area) {
		t.Presses, t.Covered = nil, true
	}
}

// mark takes the parameters of the mark that a stretch of text is under.
func (t *Tap) mark(area image.Rectangle, parameters string) {
	if t == nil || parameters == "" || !t.at.In(area) {
		return
	}
	t.Presses = nil
	for numbers := strings.Split(parameters, ";"); len(numbers) >= 2; numbers = numbers[2:] {
		key, _ := strconv.ParseInt(numbers[0], 10, 32)
		times, _ := strconv.Atoi(numbers[1])
		t.Presses = append(t.Presses, Press{rune(key), times})
	}
}
