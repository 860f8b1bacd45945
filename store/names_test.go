package store

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/rivo/uniseg"
)

var goodNames = []string{
	"Al", "sixteen-letters!", "O'Brien", "x_x", "42", "9lives", "Zoë", "Zoë_", "7Даша", "Ярослав", "龍", "さくら", "민준", "محمد", "דוד", "प्रिया", "สมชาย",
	"badminton", "rootbeer", "robot", "example-bot", "guesthouse", "observer", "modest", "<b>x</b>",
}

var badNames = map[string][]string{
	"2 to 16":             {"", "a", "seventeen-letters", "九つの文字を使った名"},
	"spaces":              {"a b", "ab\n", "a\u00a0b", "a\u3000b"},
	"control or invisib":  {"a\x1b[2J", "a\x00b", "ab\u202e", "a\u200bb", "a\u00adb", "می\u200cرود", "\ufeffab", "ab\xff", "a\u009bb"},
	"accents":             {"\u0301ab", "ab" + strings.Repeat("\u0301", 5)},
	"letters, digits and": {"ab😀", "ab\u3164", "ab\ufe0f", "𝐚𝐝𝐦𝐢𝐧", "abדוד"},
	"hyphen":              {"-rf", "－ab"},
	"a letter or a digit": {"..", "__"},
	"network address":     {"10.0.0.1", "10.0.0.0/8", "::1"},
	"staff":               {"admin", "ADMIN2", "Admin_Ann", "[admin]", "аdmіn", "ádmin", "AdmIn", "adm1n", "a.d.m.i.n", "root", "r00t", "ｒｏｏｔ", "the-moderator", "mod"},
	"the server":          {"server", "*System*", "Hovershell"},
	"a guest":             {"guest", "guest-1234", "Guest_77", "guest-abcd", "ann(guest)"},
	"a bot":               {"bot", "bot-3", "Ada[bot]", "[BOT]ada", "ada(b0t)", "ada[воt]"},
}

func TestCheckName(t *testing.T) {
	for _, name := range goodNames {
		if err := CheckName(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
	for reason, names := range badNames {
		for _, name := range names {
			if err := CheckName(name); !errors.Is(err, ErrBadName) || !strings.Contains(err.Error(), reason) {
				t.Errorf("%+q: got %v, want a refusal about %q", name, err, reason)
			}
		}
	}
}

func FuzzCheckName(f *testing.F) {
	for _, name := range goodNames {
		f.Add(name)
	}
	for _, names := range badNames {
		for _, name := range names {
			f.Add(name)
		}
	}
	f.Fuzz(func(t *testing.T, name string) {
		if err := CheckName(name); err != nil {
			if !errors.Is(err, ErrBadName) {
				t.Fatalf("%q: %v", name, err)
			}
			return
		}
		for _, r := range name {
			if unicode.In(r, unicode.C, unicode.Z, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
				t.Errorf("%q was accepted with %U", name, r)
			}
		}
		if cells := uniseg.StringWidth(name); cells < 2 || cells > 16 {
			t.Errorf("%q was accepted, %d cells wide", name, cells)
		}
		if key := NameKey(name); key == "" || strings.HasPrefix(key, "guest-") || strings.Contains(key, "[bot]") {
			t.Errorf("%q was accepted with the key %q", name, key)
		}
	})
}
