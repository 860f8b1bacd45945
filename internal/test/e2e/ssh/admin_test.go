package ssh

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestOnlyAdminsHaveAdminCommands(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	ada := play(t, person(t, h, "ada"), alone)
	for _, other := range []terminal.SSH{person(t, h, "boss"), {Addr: h.SSH, User: "admin"}} {
		for _, line := range []string{
			"who", "kick ada", "ban ada", "unban ada", "mute ada", "unmute ada", "rename ada bob", "announce hi", "delete ada", "admin",
		} {
			expect(t, other.Run(t, line), 1, "Only an admin key")
		}
	}
	say(ada, "still here")
	ada.WaitFor("ada: still here")
	admin.Open(t, "admin").WaitFor("Admin", "solo", "ada", "127.0.0.1")
}

func TestAdminActsOnAPlayer(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	ada := person(t, h, "ada")
	term := play(t, ada, alone)

	expect(t, admin.Run(t, "who"), 0, "ada   ssh  127.0.0.1  solo")
	expect(t, admin.Run(t, "announce", "it's nearly time"), 0, "Announced")
	term.WaitFor("it's nearly time")

	expect(t, admin.Run(t, "mute ada --for 1h"), 0, "ada is muted until")
	say(term, "one")
	term.WaitFor("Not sent: you are muted")
	expect(t, admin.Run(t, "unmute ada --json"), 0, `"done": "ada is no longer muted."`)
	expect(t, admin.Run(t, "rename ada grace"), 0, "Renamed ada to grace.")
	term.Type(terminal.Esc) // a line that was refused stays in the field
	term.WaitGone("› one")
	term.WaitFor("grace")

	expect(t, admin.Run(t, "kick nobody"), 1, "nobody is not online")
	expect(t, admin.Run(t, "ban grace --for soon"), 2, "--for takes a length of time")
	expect(t, admin.Run(t, "delete grace"), 0, "Deleted grace.")
	expectRestored(t, term, 1, "Your account was deleted")
	expect(t, ada.Run(t, "stats"), 1, "no account")

	h.Stop()
	if recorded := h.Count("select count(*) from admin_log"); recorded != 6 {
		t.Errorf("%d commands were recorded, want 6", recorded)
	}
}

func TestBanLastsOverARestartAndEveryCommandSaysWhy(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	ada := person(t, h, "ada")
	term := play(t, ada, alone)
	expect(t, admin.Run(t, "ban ada --reason", "won't stop shouting"), 0, "Banned ada for good")
	const notice = "You are banned from this server for good. Reason: won't stop shouting"
	expectRestored(t, term, 1, notice)

	h.Restart()
	for _, line := range []string{"", "tanks", "top --json", "help", "who", "link AAAA-AAAA", "nonsense"} {
		expect(t, ada.Run(t, line), 1, notice)
	}
	expectPlainRefusal(t, ada.Open(t), 1, notice)
	expect(t, person(t, h, "bob").Run(t, "top"), 0)
	expect(t, admin.Run(t, "unban ada"), 0, "Unbanned ada.")
	play(t, ada, alone)
}

func TestAddressBanCoversGuestsButNotAdmins(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	guest := terminal.SSH{Addr: h.SSH}
	term := play(t, guest, alone)
	expect(t, admin.Run(t, "ban 127.0.0.1 --for 2d"), 0, "Banned 127.0.0.1/32 until")
	expectRestored(t, term, 1, "You are banned from this server until")
	expect(t, person(t, h, "bob").Run(t, "top"), 1, "You are banned")
	expect(t, admin.Run(t, "unban 127.0.0.1"), 0, "Unbanned")
	expect(t, guest.Run(t, "top"), 0)
}
