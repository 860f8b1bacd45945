package request_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/test/site"
)

// Whatever an admin types after a slash, what comes back is text that cannot steer a terminal.
func FuzzChatLine(f *testing.F) {
	for _, line := range []string{
		"", " top", "help", "help tournament", "top --help", `"msg" a b`, "'' ''", "tournament", "tournament award cup x", "set mode", "tanks \x1b[2J",
		"stats \u202e", "ban 10.0.0.0/8 --for 7d --reason go away --json", "list den --seats 2", "kick -- --", "ignore \xff",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		p := site.Open(t, arcade.Config{})
		boss := p.Player("boss")
		var texts []string
		if err := p.Say(boss, "/"+line); err != nil {
			texts = append(texts, err.Error())
		}
		events, _, _ := boss.Poll(nil)
		for _, event := range events {
			texts = append(texts, event.Text)
		}
		if text := strings.Join(texts, "\n"); strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("the answer has a control character: %q", text)
		}
	})
}
