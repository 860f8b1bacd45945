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
		if strings.ContainsFunc(output, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("the answer has a control character: %q", output)
		}
		if strings.HasPrefix(output, "{") && !json.Valid([]byte(output)) {
			t.Errorf("the answer is broken JSON: %q", output)
		}
	})
}
