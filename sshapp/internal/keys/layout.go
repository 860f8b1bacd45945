package keys

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// A Layout says which character each key of a keyboard types. A key's place is
// named as in [sim.Control]: by what a US keyboard has there.
type Layout struct {
	Name string
	rows []rune
}

const usRows = "1234567890qwertyuiopasdfghjkl;zxcvbnm,./"

var (
	qwerty  = Layout{"QWERTY", []rune(usRows)}
	russian = Layout{"Russian", []rune("1234567890йцукенгшщзфывапролджячсмитьбю.")}
	greek   = Layout{"Greek", []rune("1234567890;ςερτυθιοπασδφγηξκλ΄ζχψωβνμ,./")}
)

// Layouts lists the keyboards that are known, the default first.
var Layouts = []Layout{
	qwerty,
	{"AZERTY", []rune(`&é"'(-è_çàazertyuiopqsdfghjklmwxcvbn,;:!`)},
	{"QWERTZ", []rune("1234567890qwertzuiopasdfghjklöyxcvbnm,.-")},
	{"Dvorak", []rune("1234567890',.pyfgcrlaoeuidhtns;qjkxbmwvz")},
	{"Colemak", []rune("1234567890qwfpgjluy;arstdhneiozxcvbkm,./")},
	russian,
	greek,
}

var namedKeys = map[rune]string{
	tea.KeyUp: "up", tea.KeyDown: "down", tea.KeyLeft: "left", tea.KeyRight: "right", tea.KeySpace: "space",
	tea.KeyKpUp: "up", tea.KeyKpDown: "down", tea.KeyKpLeft: "left", tea.KeyKpRight: "right",
}

// Place names where a key is, whatever Shift and Caps Lock do to it. It is
// empty for a key that cannot steer.
func (l Layout) Place(key tea.Key) string {
	if name, ok := namedKeys[key.Code]; ok {
		return name
	}
	typed := unicode.ToLower(key.Code)
	if !unicode.IsGraphic(typed) {
		return ""
	}
	layouts := [...]Layout{l, russian, greek} // other alphabets need no setting
	if key.BaseCode != 0 {
		typed, layouts[0] = unicode.ToLower(key.BaseCode), qwerty
	}
	for i, layout := range layouts {
		if index := slices.Index(layout.rows, typed); index >= 0 && (i == 0 || typed > unicode.MaxLatin1) {
			return usRows[index : index+1]
		}
	}
	return string(typed)
}

// Label returns what is printed on the key at a place.
func (l Layout) Label(place string) string {
	switch place {
	case "up":
		return "↑"
	case "down":
		return "↓"
	case "left":
		return "←"
	case "right":
		return "→"
	case "space":
		return "Space"
	}
	if index := strings.Index(usRows, place); index >= 0 && len(place) == 1 {
		place = string(l.rows[index])
	}
	return strings.ToUpper(place)
}
