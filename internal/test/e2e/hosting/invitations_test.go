package hosting

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/terminal"
)

// invitation returns what a browser is given that reached the server as host.
func (s *server) invitation(host, origin string) string {
	joined := visitor{header: http.Header{"Host": {host}, "Origin": {origin}}}.join(s.t, "ws://"+s.http+"/ws", message{"room": "den"}).joined
	return fmt.Sprint(joined["invite_ssh"], " ", joined["invite_url"])
}

func expectTerminalInvitation(t *testing.T, player terminal.SSH, command, link string) {
	t.Helper()
	term := player.Open(t, "tanks", "den", "--bots", "off")
	term.WaitFor(command + " tanks den")
	term.WaitFor(link + "?game=tanks&room=den")
}

func TestABrowsersInvitationNamesTheAddressThatItUsed(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	for origin, name := range map[string]string{"http://home.example:9000": "home.example", "https://home.example": "home.example", "http://[2001:db8::1]:81": "2001:db8::1"} {
		_, host, _ := strings.Cut(origin, "//")
		expect(t, s.invitation(host, origin), name+" tanks den "+origin+"/?game=tanks&room=den")
	}
}

func TestTheManifestsInviteToThePortsThatTheyExpose(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"deploy/kubernetes.yaml", "internal/tools/kit/skeleton/kubernetes.yaml.tmpl"} {
		manifest, s := source(t, file), newServer(t)
		expect(t, manifest, "port: 22\n", "port: 80\n")
		for _, variable := range regexp.MustCompile(`name: (HOVERSHELL_PUBLIC_\w+)\n +value: "(.*)"`).FindAllStringSubmatch(manifest, -1) {
			s.env = append(s.env, variable[1]+"="+variable[2])
		}
		expect(t, s.start().invitation("203.0.113.7", "http://203.0.113.7"), "ssh -t 203.0.113.7 tanks den http://203.0.113.7/?")
		s.stop()

		named := newServer(t)
		named.env = strings.Fields(replace(t, strings.Join(s.env, " "), "PUBLIC_URL=", "PUBLIC_URL=http://play.example.com/"))
		expectTerminalInvitation(t, named.start().player("ada"), "ssh -t play.example.com", "http://play.example.com/")
	}
}
