package sshapp

import (
	"encoding/json"
	"net/netip"
	"strings"
	"testing"
	"unicode"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
)

// Whatever an admin types, the answer is text that cannot steer a terminal.
func FuzzCommandLine(f *testing.F) {
	for _, line := range []string{
		"", "help --json", "top snakes --week --bots", `stats "a b"`, "rooms", "link ABCD-EFGH", "who", "watch den",
		"tanks den --mode=teams --map x --bots off --seats 2 --time 90s", "announce it's -- \x1b[2J", "\x1b]0;x\a\u202e",
		"ban 10.0.0.0/8 --for 7d --reason go away --json", "unban ::1", "mute \x9b --for 99999999999w", "rename a \xff", "kick -- --", "delete ''",
	} {
		f.Add(line)
	}
	a := newArcade(f, arcade.Config{})
	a.Moderator.SetKeys(moderation.Keys{Admins: []string{"SHA256:admin"}})
	caller := accounts.Caller{Arrival: accounts.Arrival{Addr: netip.MustParseAddr(home), Via: accounts.ViaSSH, Key: "SHA256:admin"}}
	f.Fuzz(func(t *testing.T, line string) {
		var output string
		call, err := request.Parse(t.Context(), a, caller, "admin", line)
		switch {
		case err != nil:
		case call.NeedsScreen():
			_, err = call.Screen()
		default:
			output, err = call.Run()
		}
		if err != nil {
			output = err.Error()
		}
		if hasControl(output) {
			t.Errorf("the answer has a control character: %q", output)
		}
		if strings.HasPrefix(output, "{") && !json.Valid([]byte(output)) {
			t.Errorf("the answer is broken JSON: %q", output)
		}
	})
}

// Whatever an admin types after a slash, what comes back is text that cannot steer a terminal.
func FuzzChatLine(f *testing.F) {
	for _, line := range []string{
		"", " top", "help", "help tournament", "top --help", `"msg" a b`, "'' ''", "tournament", "tournament award cup x", "set mode", "tanks \x1b[2J",
		"stats \u202e", "ban 10.0.0.0/8 --for 7d --reason go away --json", "list den --seats 2", "kick -- --", "ignore \xff",
	} {
		f.Add(line)
	}
	a := newArcade(f, arcade.Config{})
	a.Moderator.SetKeys(moderation.Keys{Admins: []string{"SHA256:admin"}})
	f.Fuzz(func(t *testing.T, line string) {
		// A guest, so that each visit has its own budget of lines.
		boss, err := a.Admit(accounts.Caller{Arrival: accounts.Arrival{Addr: netip.MustParseAddr(home), Via: accounts.ViaSSH, Key: "SHA256:admin"}})
		check(t, err)
		defer boss.Close()
		var texts []string
		if err := request.Say.Do(t.Context(), boss, &protocol.Say{Text: "/" + line}); err != nil {
			texts = append(texts, err.Error())
		}
		events, _, _ := boss.Poll(nil)
		for _, event := range events {
			texts = append(texts, event.Text)
		}
		if text := strings.Join(texts, "\n"); hasControl(text) {
			t.Errorf("the answer has a control character: %q", text)
		}
	})
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
}
