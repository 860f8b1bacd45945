package plaintext

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var cleaned = map[string]string{
	"  hello\tthere\r\n":                "hello there",
	"\x1b[2J\x1b[31mred\x1b[0m":         "red",
	"\x1b]0;title\a\x1b]52;c;aGk=\aok":  "ok",
	"bell\a\x00\x7f\u009b":              "bell",
	"left\u202etfel\u2066\u200f":        "lefttfel",
	"a\u2028b":                          "a b",
	"bad\xff":                           "bad\ufffd",
	"<b>naïve</b> 日本語 مرحبا":            "<b>naïve</b> 日本語 مرحبا",
	"👍🏽 ❤\ufe0f 👩\u200d🚀":               "👍🏽 ❤\ufe0f 👩\u200d🚀",
	"z" + strings.Repeat("\u0301", 200): "z" + strings.Repeat("\u0301", 4),
}

func TestClean(t *testing.T) {
	for in, want := range cleaned {
		if got := Clean(in); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	for in := range cleaned {
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		got := Clean(in)
		harmful := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
		if !utf8.ValidString(got) || strings.ContainsFunc(got, harmful) || Clean(got) != got {
			t.Errorf("Clean(%q) = %q", in, got)
		}
	})
}
