package keys

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
)

// maxText is how many characters of one event are kept: more than a line of chat.
const maxText = 400

// Reporting comes before a press in a form that only the kitty keyboard protocol
// has, so its release will be reported too.
type Reporting struct{}

// kittyText takes apart "CSI key ; modifiers ; text u", whose text is code points
// with colons between. Typed is false for text that is no one key's, such as an
// input method's.
func kittyText(sequence []byte) (text []byte, typed, ok bool) {
	fields, ok := bytes.CutPrefix(sequence, []byte("\x1b["))
	if !ok || !bytes.HasSuffix(fields, []byte("u")) {
		return nil, false, false
	}
	key, rest, _ := bytes.Cut(fields[:len(fields)-1], []byte(";"))
	_, text, _ = bytes.Cut(rest, []byte(";"))
	return text, string(key) != "0" && !bytes.ContainsRune(text, ':'), len(text) > 0
}

// decodeText is needed because Bubble Tea's decoder stops at 32 numbers.
func decodeText(points []byte) string {
	var text []rune
	for point := range strings.SplitSeq(string(points), ":") {
		if n, err := strconv.ParseInt(point, 10, 32); err == nil && n >= 0 && !unicode.IsControl(rune(n)) && len(text) < maxText {
			text = append(text, rune(n))
		}
	}
	return string(text)
}
