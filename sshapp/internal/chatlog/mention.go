package chatlog

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// cutName splits a text around the first place where it has a name, in any case and not
// inside a longer word. If there is none, found is empty.
func cutName(text, name string) (before, found, after string) {
	first, _ := utf8.DecodeRuneInString(name)
	last, _ := utf8.DecodeLastRuneInString(name)
	var previous rune
	for start, r := range text {
		end := start + len(name)
		if name == "" || end > len(text) {
			break
		}
		if !joins(previous, first) && strings.EqualFold(text[start:end], name) {
			if following, _ := utf8.DecodeRuneInString(text[end:]); !joins(last, following) {
				return text[:start], text[start:end], text[end:]
			}
		}
		previous = r
	}
	return text, "", ""
}

// joins reports whether two characters side by side are of one word. That cannot be told
// in scripts that put no space after a name.
func joins(a, b rune) bool {
	inWord := func(r rune) bool {
		return (r == '_' || r == '-' || unicode.In(r, unicode.L, unicode.N, unicode.M)) &&
			!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	}
	return inWord(a) && inWord(b)
}
