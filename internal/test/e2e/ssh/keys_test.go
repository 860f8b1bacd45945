package ssh

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestEveryKindOfKeyGetsIn(t *testing.T) {
	t.Parallel()
	h, keygen := host.Start(t), need.Program(t, "ssh-keygen")
	for kind, signatures := range map[string][]string{
		"rsa": {"rsa-sha2-256", "rsa-sha2-512"}, "ecdsa": {"ecdsa-sha2-nistp256"}, "ed25519": {"ssh-ed25519"},
	} {
		path := filepath.Join(t.TempDir(), kind)
		expect(t, terminal.Run(t, keygen, "-q", "-t", kind, "-N", "", "-f", path), 0)
		want := strings.Fields(terminal.Run(t, keygen, "-l", "-f", path).Stdout)[1]
		for _, algorithm := range signatures {
			// This client knows no other kind of host key either.
			s := terminal.SSH{Addr: h.SSH, Key: terminal.Key{Path: path}, Options: []string{
				"-o", "PubkeyAcceptedAlgorithms=" + algorithm, "-o", "HostKeyAlgorithms=" + algorithm, "-o", "BatchMode=yes",
			}}
			expect(t, s.Run(t, "help"), 0, "Your key: "+want)
		}
	}
}

func TestNoKeyIsAGuestWithNoPrompt(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	terminal.SSH{Addr: h.SSH}.Open(t).WaitFor("You are a guest", "ssh-keygen")
	script := terminal.SSH{Addr: h.SSH, User: "nokey", Options: []string{"-o", "BatchMode=yes"}}
	expect(t, script.Run(t, "help"), 0, "you play as a guest")
}

func TestUserNameBecomesThePlayersName(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	for _, c := range []struct{ user, want string }{{"ada", `^ada$`}, {"Ada", `^Ada2$`}, {"root", `^[a-z]+-[a-z]+$`}} {
		s := person(t, h, c.user)
		play(t, s, "tanks")
		if got := decode[struct{ Name string }](t, s, "stats").Name; !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s plays as %s", c.user, got)
		}
	}
}

func TestKeyThatIsOnlyOfferedIsNotTheAccount(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	// Given only the public half, OpenSSH offers it, cannot sign, and goes on.
	public := filepath.Join(t.TempDir(), "id")
	check(t, os.WriteFile(public+".pub", []byte(admin.Key.Authorized()), 0o600))
	for _, s := range []terminal.SSH{person(t, h, "boss"), {Addr: h.SSH, User: "boss"}} {
		s.Options = []string{"-v", "-o", "IdentityFile=" + public}
		expect(t, s.Run(t, "who"), 1, "Server accepts key: "+public, "Only an admin key may use who.")
	}
}

func linkCode(t *testing.T, s terminal.SSH) (code string) {
	term := s.Open(t)
	choose(term, "Account")
	term.WaitFor("Key in use", fingerprint(s)[:20])
	choose(term, "Make a link code")
	pattern := regexp.MustCompile(`Link code\s+(\w{4}-\w{4})`)
	term.WaitUntil("a link code", pattern.MatchString)
	return pattern.FindStringSubmatch(term.Screen())[1]
}

// choose goes down a menu to an item, and presses Enter.
func choose(term *terminal.Terminal, item string) {
	selected := regexp.MustCompile(`► \S+( \S+)*`)
	term.WaitFor(item, "►")
	for !strings.HasPrefix(selected.FindString(term.Screen()), "► "+item) {
		before := selected.FindString(term.Screen())
		term.Type(terminal.Down)
		term.WaitUntil("the next item", func(screen string) bool {
			now := selected.FindString(screen)
			return now != before && now != ""
		})
	}
	term.Type(terminal.Enter)
}

func TestKeyThatTheAgentOffersFirstIsShownAndCanBeLinked(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	ada, other := person(t, h, "ada"), person(t, h, "ada")
	play(t, ada, alone).Type(terminal.CtrlC)

	withAgent := func(command string) terminal.Result {
		s := terminal.SSH{Addr: h.SSH, Options: []string{"-o", "IdentityAgent=SSH_AUTH_SOCK", "-o", "IdentitiesOnly=no"}}
		script := []string{"sh", "-c", `ssh-add -q "$1" "$2" && shift 2 && exec "$@"`, "sh", other.Key.Path, ada.Key.Path}
		socket := filepath.Join(shortDir(t), "agent")
		return terminal.Run(t, need.Program(t, "ssh-agent"), append(append([]string{"-a", socket}, script...), s.CommandLine(t, command)...)...)
	}
	expect(t, withAgent("help"), 0, "Your key: "+fingerprint(other), "Your account: none")
	code := linkCode(t, ada)
	expect(t, withAgent("link AAAA-AAAA"), 1, "That code is wrong")
	expect(t, terminal.SSH{Addr: h.SSH}.Run(t, "link", code), 1, "no SSH key to link")
	expect(t, withAgent("link "+code), 0, "now plays as ada")
	expect(t, withAgent("help"), 0, "Your account: ada")
	expect(t, person(t, h, "eve").Run(t, "link", code), 1, "used")
}

func TestPrivateServerAdmitsOnlyListedKeys(t *testing.T) {
	t.Parallel()
	listed := terminal.NewKey(t)
	h, admin := startWithAdmin(t, "--private", "--player-keys", keyFile(t, listed))
	play(t, admin, "tanks")
	play(t, terminal.SSH{Addr: h.SSH, Key: listed, Options: []string{"-i", terminal.NewKey(t).Path}}, "tanks")
	for _, stranger := range []terminal.SSH{person(t, h, "eve"), {Addr: h.SSH}, {Addr: h.SSH, User: "nokey"}} {
		expect(t, stranger.Run(t, "top"), 1, "This server is private")
		expectPlainRefusal(t, stranger.Open(t, "tanks"), 1, "This server is private")
	}
}

func TestAClientWithOnlyAPasswordIsAGuest(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	term := terminal.SSH{Addr: h.SSH, Options: []string{"-o", "PreferredAuthentications=password"}}.Open(t)
	term.WaitFor("password:")
	term.Type("anything" + terminal.Enter)
	term.WaitFor("You are a guest")
}
