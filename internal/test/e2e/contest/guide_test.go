package contest

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A teacher has an empty folder, and the blocks of the guide that are still to be followed.
type teacher struct {
	*testing.T
	dir    string
	bin    string
	env    []string
	blocks [][]string
}

func newTeacher(t *testing.T) *teacher {
	need.Program(t, "bwrap")
	need.Program(t, "socat")
	if exec.Command("/usr/bin/python3", "-c", "import websockets").Run() != nil {
		need.Missing(t, "Python's websockets is not installed")
	}
	clone, err := filepath.Abs("../../../..")
	check(t, err)
	guide, err := os.ReadFile(filepath.Join(clone, "docs/contests.md"))
	check(t, err)
	// The guide's duels are cut short, and made patient with a busy machine.
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n[ $1 != duel ] || set -- \"$@\" --rounds 2 --time 4s --patience 1m --thinking 5m\nexec %q \"$@\"\n", host.Build(t))
	check(t, os.WriteFile(filepath.Join(bin, "hovershell"), []byte(script), 0o755))
	return &teacher{
		T: t, dir: t.TempDir(), bin: bin, env: append(os.Environ(), "CLONE="+clone, "PATH="+bin+":"+os.Getenv("PATH"), "TEACHERS_SECRET=42"),
		blocks: regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(string(guide), -1),
	}
}

func (t *teacher) next() string {
	block := t.blocks[0][1]
	t.blocks = t.blocks[1:]
	return block
}

func (t *teacher) command(script string) *exec.Cmd {
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = t.dir, t.env
	return command
}

func (t *teacher) run(script string) string {
	t.Helper()
	out, err := t.command(script).CombinedOutput()
	if err != nil || strings.Contains(string(out), "forfeit") {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (t *teacher) save(name, text string) {
	check(t.T, os.WriteFile(filepath.Join(t.dir, name), []byte(text), 0o644))
}

// serve runs a command until the test ends, and returns the address that it prints.
func (t *teacher) serve(line string) string {
	command := t.command("exec " + line)
	command.Stderr = t.Output()
	out, err := command.StdoutPipe()
	check(t.T, err)
	check(t.T, command.Start())
	t.Cleanup(func() {
		check(t.T, command.Process.Signal(os.Interrupt))
		check(t.T, command.Wait())
	})
	greeting, err := bufio.NewReader(out).ReadString('\n')
	check(t.T, err)
	return regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(greeting)
}

func TestTheGuideLeadsFromAClassListToTheFinalsReplay(test *testing.T) {
	t := newTeacher(test)
	t.run(t.next())
	class := t.next()
	t.save("class.csv", "\ufeff"+strings.NewReplacer(",", ";", "\n", "\r\n").Replace(class)) // as Excel does in Germany
	table := t.run(t.next())
	var ranked []string
	for _, row := range regexp.MustCompile(`(?m)% to \d+% +(.*)$`).FindAllStringSubmatch(table, -1) {
		ranked = append(ranked, row[1])
	}
	if len(ranked) != 4 || !strings.Contains(table, "4 bots play 12 rounds") {
		t.Fatalf("the league printed:\n%s", table)
	}

	t.run(t.next())
	rounds, err := csv.NewReader(strings.NewReader(t.run("tail -n +2 rounds.csv"))).ReadAll()
	if err != nil || len(rounds) != 12 || rounds[0][2] != "Ada Lovelace" || rounds[0][3] != "Rózsa Péter" || rounds[0][9] != "league/round-01.replay" {
		t.Fatalf("%v\n%q", err, rounds)
	}

	page := browser.Open(test, t.serve(t.next()), browser.Options{})
	page.WaitText("#table tbody tr:first-child", ranked[0])
	page.Click(`#table a[href*="Kurt"]`)
	page.WaitText("#rounds h2", "Rounds of Kurt Gödel")
	page.WaitFor("document.querySelectorAll('#rounds li a').length === 6")

	t.save("final.csv", "name,command\n"+strings.Join(regexp.MustCompile(`(?m)^(`+ranked[0]+`|`+ranked[1]+`),.*\n`).FindAllString(class, -1), ""))
	t.run(t.next())
	const listing = "ls -ld --full-time final; ls -lA --full-time final"
	before := t.run(listing)
	page.Go(t.serve(t.next()))
	page.WaitText("#progress", "all 2 rounds")
	page.Click("#rounds li:last-child a")
	page.WaitVisible(`#stage canvas[data-view="3d"]`)
	page.WaitText("#banner", "The end of the replay", ranked[0], ranked[1])
	page.Click("#banner-leave")
	page.WaitText("#table", ranked[0], ranked[1])
	if after := t.run(listing); after != before || len(t.blocks) > 0 {
		t.Errorf("%d blocks of the guide are left, and the folder went from\n%s\nto\n%s", len(t.blocks), before, after)
	}

	t.checkSandbox()
}

// nosy tries what a bot has no business with, and then plays.
const nosy = `import os, socket
tries = {
    "read": lambda: open(%q).read(),
    "peek": lambda: open("../rozsa/bot.py").read(),
    "write": lambda: open("left-behind", "w").close(),
    "connect": lambda: socket.create_connection(("127.0.0.1", %d)).close(),
    "variable": lambda: os.environ["TEACHERS_SECRET"],
}
done = []
for name, attempt in tries.items():
    try:
        attempt()
        done.append(name)
    except (OSError, KeyError):
        pass
print("I could:", done, flush=True)  # before it joins, since the round does not wait for its output
import bot
`

// checkSandbox runs the same bot unconfined too, to show that each try can work.
func (t *teacher) checkSandbox() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t.T, err)
	defer listener.Close()
	t.save("marks.txt", "secret")
	t.save("bots/ada/nosy.py", fmt.Sprintf(nosy, filepath.Join(t.dir, "marks.txt"), listener.Addr().(*net.TCPAddr).Port))
	t.save("nosy.csv", "name,command\nconfined,sh confine.sh bots/ada python3 nosy.py\nfree,cd bots/ada && /usr/bin/python3 nosy.py\n")
	// A container has no systemd, so this shows only that the sandbox is started through it.
	const systemd = "#!/bin/sh\nwhile [ \"$1\" != env ] && [ \"$1\" != true ]; do shift; done\necho \"in a scope: $1\"\nexec \"$@\"\n"
	check(t.T, os.WriteFile(filepath.Join(t.bin, "systemd-run"), []byte(systemd), 0o755))
	out := t.run("hovershell duel tanks --entrants nosy.csv -v")
	for _, want := range []string{"confined: in a scope: env", "confined: I could: []", "free: I could: ['read', 'peek', 'write', 'connect', 'variable']", "2 rounds in"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}
