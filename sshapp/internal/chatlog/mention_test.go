package chatlog

import "testing"

func TestANameIsFoundOnlyAsAWord(t *testing.T) {
	for _, c := range []struct{ text, name, before, found string }{
		{"ada", "ada", "", "ada"},
		{"Canada or ADA?", "ada", "Canada or ", "ADA"},
		{"ada2 ada_b ada-c", "ada", "ada2 ada_b ada-c", ""},
		{"ça va, RENÉE's turn", "Renée", "ça va, ", "RENÉE"},
		{"你好李小龙你好", "李小龙", "你好", "李小龙"},
		{"adaさん", "ada", "", "ada"},
		{"anything", "", "anything", ""},
	} {
		if before, found, after := cutName(c.text, c.name); before != c.before || found != c.found || before+found+after != c.text {
			t.Errorf("%q in %q: got %q, %q, %q", c.name, c.text, before, found, after)
		}
	}
}
