package tui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
)

var showScreens = flag.Bool("show-screens", false, "print each screen that the test of small windows visits")

// A tour goes through screens at one size, with letters, Enter and Space alone.
type tour struct {
	*world
	size    Size
	visited map[string]bool
}

// A phone is a player on a tour.
type phone struct {
	*player
	tour *tour
}

func (t *tour) shrink(p *player) phone {
	p.resize(t.size.Width, t.size.Height)
	return phone{p, t}
}

func (p phone) letters(keys string) {
	for _, key := range keys {
		p.press(string(key))
	}
}

func (p phone) reach(label string) {
	p.Helper()
	for range 30 {
		if strings.Contains(p.screen(), "► "+label) {
			return
		}
		p.press("s")
	}
	p.Fatalf("no row %q in\n%s", label, p.screen())
}

func (p phone) pick(labels ...string) {
	p.Helper()
	for _, label := range labels {
		p.reach(label)
		p.press(enter)
	}
}

var (
	phoneLacks  = regexp.MustCompile(`Ctrl\+|PgUp|Tab [a-z]|Esc |[←↑]+[→↓]`)
	unclosedBox = regexp.MustCompile(`(?m)^ *╭[^╮\n]*$`)
	word        = regexp.MustCompile(`[\pL\d]+`)
)

// shows fails if a screen lacks an essential, overflows the window, or names a key that a phone lacks.
func (p phone) shows(essentials ...string) {
	p.Helper()
	small, s := p.screen(), p.session
	if *showScreens {
		fmt.Print(p.picture(), strings.Repeat("=", p.tour.size.Width), "\n")
	}
	s.mu.Lock()
	top, typing := s.stack.Top(), s.stack.Typing()
	p.tour.visited[reflect.TypeOf(top).Elem().Name()] = true
	if m, ok := top.(*match); ok {
		p.tour.visited[fmt.Sprint("overlay ", m.view.Overlay)] = true
	} else if r, ok := top.(*replay); ok {
		p.tour.visited[fmt.Sprint("overlay ", r.view.Overlay)] = true
	} else if rows := strings.Count(s.sheet.text, "\n") + 1; rows > p.tour.size.Height {
		p.Errorf("the page has %d rows:\n%s", rows, small)
	}
	s.mu.Unlock()
	// An essential may be folded, or wrapped by the terminal.
	squash := strings.NewReplacer(" ", "", "\n", "", "│", "", ":", "").Replace
	for _, text := range essentials {
		if !strings.Contains(squash(small), squash(text)) {
			p.Errorf("%q is not on the screen:\n%s", text, small)
		}
	}
	if key := phoneLacks.FindString(small); key != "" && !typing {
		p.Errorf("a hint names %q:\n%s", key, small)
	}
	if unclosedBox.MatchString(small) {
		p.Errorf("a border is cut off:\n%s", small)
	}
	p.cutsNoWord(small)
}

// cutsNoWord fails if a row of the narrowest window ends in the middle of a word that a wider window shows whole.
func (p phone) cutsNoWord(small string) {
	p.Helper()
	if p.tour.size.Width > canvas.SmallestWindow.X {
		return
	}
	p.resize(79, 50)
	whole := word.FindAllString(p.screen(), -1)
	p.resize(p.tour.size.Width, p.tour.size.Height)
	for row := range strings.Lines(small) {
		inside, framed := strings.CutSuffix(strings.TrimRight(row, " \n"), "│")
		words := word.FindAllString(inside, -1)
		if !framed || len(words) == 0 {
			continue
		}
		last := words[len(words)-1]
		atBorder := strings.HasSuffix(inside, last) || strings.HasSuffix(inside, last+" ")
		if atBorder && !slices.Contains(whole, last) && slices.ContainsFunc(whole, func(w string) bool { return strings.HasPrefix(w, last) }) {
			p.Errorf("%q is cut off:\n%s", last, small)
		}
	}
}

func TestEveryScreenFitsASmallWindow(t *testing.T) {
	for _, size := range []Size{{40, 16}, {46, 19}, {45, 40}, {120, 16}} {
		t.Run(fmt.Sprint(size.Width, "x", size.Height), func(t *testing.T) {
			inWorld(t, func(w *world) {
				tour := &tour{w, size, map[string]bool{}}
				tour.menus()
				tour.matches()
				tour.runs()
				tour.tournaments()
				tour.replays()
				tour.questions()
				for _, screen := range screens(w.T) {
					if !tour.visited[screen] {
						w.Errorf("the tour leaves out %s", screen)
					}
				}
			}, site.Dash(20), parlourGame())
		})
	}
}

// screens names each overlay of a match, and each type that is a page.
func screens(t *testing.T) (names []string) {
	for overlay := range hud.GIFOverlay + 1 {
		names = append(names, fmt.Sprint("overlay ", overlay))
	}
	files, _ := filepath.Glob("../*/*.go")
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range regexp.MustCompile(`func \(\w+ \*(\w+)\) View\(\) tea\.View`).FindAllSubmatch(source, -1) {
			if name := string(found[1]); name != "session" {
				names = append(names, name)
			}
		}
	}
	return names
}

func (t *tour) menus() {
	ada := t.shrink(t.connect(t.admit("SHA256:key-of-ada"), Terminal{}, request.Screen{User: "ada"}))
	ada.shows("What is your name?", "ada", "Enter take this name")
	ada.press(enter)
	ada.shows("Test Arcade", "Welcome, ada.", "Tournament on Friday.", "► Play tanks", "W/S move", "Q quit", "P people")
	ada.pick("Play together")
	ada.shows("► Private room", "Make a room for friends, or enter one by its name.", "Q back")
	ada.pick("Private room")
	ada.letters("friday")
	ada.shows("friday", "Enter next row", "ssh -t play.example.com tanks friday")
	ada.press(enter)
	ada.letters("sd")
	ada.shows("‹ teams ›", "A/D change", "Q back")
	ada.reach("Watch this room")
	ada.letters("qq")

	ada.pick("Account", "Make a link code")
	ada.shows("SHA256:key-of-ada", "Link code", "works once", "► Make a link code")
	ada.pick("Remove")
	ada.shows("will no longer sign in to this account.", "Remove it", "► Back")
	ada.letters("q")
	ada.pick("Download or delete")
	ada.shows("ssh play.example.com export > hovershell-account.json", "Delete my account")
	ada.pick("Delete my account")
	ada.shows("To go on, type your name.", "back if it is empty")
	ada.press(enter)
	ada.pick("Rename")
	ada.letters("x\r")
	ada.shows("Rename", "x", "Enter done")
	ada.press(backspace, enter, "q")

	ada.pick("Settings")
	ada.shows("► Colours ‹ auto ›", "Pick the richest", "A/D change")
	ada.pick("Keys for tanks")
	ada.reach("aim up")
	ada.shows("↑ or I", "R reset", "Q back")
	ada.letters("qq")

	guest := t.shrink(t.connect(t.admit(""), Terminal{}, request.Screen{}))
	guest.shows("You are a guest", "► Play tanks")
	guest.pick("Account")
	guest.shows("and connect again.", "► Choose a name", "Enter a link code")
	guest.press(enter)
	guest.shows("and connect again.", "╰──────")
	guest.press(enter, "q")
	guest.pick("Play alone", "Goals")
	guest.shows("► Finish the practice", "tanks practice", "H/L goals or bests")

	guest.letters("qqt")
	guest.press("/help", enter)
	guest.shows("Answer", "W/S scroll", "Q back")
	guest.letters("qt")
	guest.press("/challenge ada", enter)
	ada.shows("challenges you to tanks.", "Y accept", "X decline", "► Settings")
	ada.letters("x")
	guest.shows("ada has declined your challenge.")
	ada.letters("p")
	ada.shows("guest-", "in the lobby", "C challenge", "F follow", "Q back")

	t.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{"SHA256:key-of-boss"}})
	t.admin(ada, t.shrink(t.connect(t.member("boss"), Terminal{}, request.Screen{Admin: true})))
}

func (t *tour) matches() {
	wanted := duel(8)
	wanted.Options.RoundTime = 30 * time.Second
	cy := t.shrink(t.play("cy", wanted))
	cy.shows("1 of 8 seats taken.", "ssh -t play.example.com tanks duel", "https://play.example.com/?", "R ready", "M menu")
	for i := 2; i <= 8; i++ {
		t.must(t.member(fmt.Sprint("sixteen-letters", i)).Join(wanted))
	}
	t.pass(13 * time.Second)
	cy.shows("@", "♥♥♥", "0:1", "boost", "►1", "WASD drive", "IJKL aim", "Space fire", "M menu")
	cy.letters("\rgood luck to all eight of you\r")
	cy.shows("cy: good luck to all eight of you")
	cy.letters("m")
	cy.shows("► Back to the game", "W/S move", "M close")
	for _, overlay := range [][]string{ // its item, and its essentials
		{"Scores", "► 1 cy", "sixteen-letters8"}, {"Earlier chat", "good luck to all eight of you", "W/S scroll"}, {"Legend", "tank"},
		{"Help", "Three hits kill.", "IJKL aim"}, {"Invite a friend", "ssh -t play.example.com tanks duel"},
	} {
		cy.pick(overlay[0])
		cy.shows(append(overlay[1:], "M close")...)
		cy.letters("mm")
	}
	cy.pick("Room, sides")
	cy.shows("cy owns it.", "► Back to the game", "It goes on meanwhile.")
	cy.pick("Options")
	cy.shows("► Game", "Enter use")
	cy.letters("q")
	cy.pick("People")
	cy.shows("► cy", "playing, the owner")
	cy.letters("qq")

	eve := t.shrink(t.play("eve", room.Request{Room: "duel", Watch: true}))
	eve.shows("watching", "M menu")
	t.kill(1, 2)
	for seconds := 0; seconds < 30 && !strings.Contains(cy.screen(), "Results"); seconds++ {
		t.pass(time.Second)
	}
	cy.shows("► 1 cy", "R rematch", "M menu", "V leave", "P challenge")
	cy.letters("sss")
	cy.shows("Not rated: this room is private.")
	cy.letters("o")
	cy.pick("Running score")
	cy.shows("after 1 round", "► 1 cy", "results duel --room --csv > duel.csv", "C clear the score")

	public := duel(2)
	public.Room, public.Options.RoundTime = "", 10*time.Second
	t.must(t.member("李小龙").Join(public))
	t.must(t.member("margaret_ham").Join(public))
	t.pass(aTick)
	t.kill(1, 2)
	dee := t.shrink(t.menu("dee"))
	dee.pick("Lobby")
	dee.letters("tanyone for snakes")
	dee.shows("anyone for snakes", "Enter send")
	dee.press(enter)
	dee.reach("tanks-1")
	dee.shows("online", "2/2", "dee: anyone for snakes", "V watch", "T chat", "Q back")
	dee.press(enter)
	dee.shows("Room full", "► Watch, and take the next seat", "Only watch")
	dee.letters("qq")
	t.pass(10 * time.Second)
	dee.pick("Leaderboards")
	dee.shows("tanks", "all time", "李小龙", "margaret_ham", "kills", "P period", "Q back")
	dee.press(enter)
	dee.shows("joined", "rating", "tanks ffa", "A/D charts", "V replays")
	dee.letters("d")
	dee.shows("No rated rounds yet.", "margaret_ham", "0-0-1")
}

func (t *tour) runs() {
	fay := t.shrink(t.menu("fay"))
	fay.pick("Play alone", "Dash sprint")
	fay.shows("◄ road ►", "gold 0:03.00", "Nobody is on this board yet", "Enter play", "H/L map")
	fay.press(enter)
	t.pass(1500 * time.Millisecond)
	fay.press(" ")
	t.pass(3 * time.Second)
	fay.shows("Finished in", "R retry")
	fay.lacks("co-op")
	fay.letters("m")
	fay.pick("Board and ghosts")
	fay.shows("You: #1 of 1", "► 1 fay", "G race", "C challenge")
	fay.letters("qm")
	fay.pick("Leave the room", "Play alone", "Your best runs")
	fay.shows("dash sprint", "0:0")
	fay.letters("q")
	fay.pick("Practice")
	t.pass(4 * time.Second)
	fay.shows("Drive into the green ring, with WASD.", "X stops.", "@", "M menu")
}

func (t *tour) tournaments() {
	olga := t.shrink(t.withCup(bracket.Plan{}, 11))
	olga.shows("open, 11 entrants", "► Enter", "ada")
	olga.pick("Invite players")
	olga.shows("ssh -t play.example.com tournament play cup")
	olga.letters("q")
	olga.pick("Start it", "Start it")
	t.pass(2 * time.Second)
	olga.shows("►", "Match ", "W/A/S/D move", "Enter menu", "Q back")
	olga.letters("ddd")
	olga.shows("final")
	olga.press(enter)
	olga.shows("Pause", "► Back")
	olga.letters("qq")
	olga.pick("Play together", "Tournaments")
	olga.reach("cup")
	olga.shows("Organise a tournament", "► cup")
	olga.pick("Organise a tournament")
	olga.letters("ring\rsd")
	olga.shows("‹ league ›", "Everyone plays everyone.")
	olga.press(enter)
	for _, name := range []string{"margaret_ham", "gus", "hal"} {
		t.must(request.EnterTournament.Do(t.Context(), t.member(name), "ring"))
	}
	t.must(request.OrderTournament.Do(t.Context(), olga.visit, &protocol.OrderTournament{Tournament: "ring", Order: "start"}))
	t.pass(2 * time.Second)
	olga.shows("gus", " v ", "Match 1")
	olga.letters("t")
	olga.shows("margaret_ham", "won lost", "waiting for its players.")
}

func (t *tour) replays() {
	ivy, player := t.shrink(t.menu("ivy")), samplePlayer(t.T, "tanks-ffa", 12*time.Second)
	player.ID, player.Wake = "k7m2p9x4q8r3t6w5", ivy.visit.Nudge
	t.must(player.Pause(true))
	ivy.visit.Send(room.Event{Kind: room.Custom, Payload: player})
	t.pass(aTick)
	ivy.letters("f")
	ivy.shows("@", "paused", "0:12", "Q leave", "M help")
	ivy.letters("m")
	ivy.shows("Space pause", "H/L five seconds")
	ivy.letters("qs")
	ivy.shows("replay k7m2p9x4q8r3t6w5 --at 0:12", "Q close")
	ivy.letters("g")
	ivy.shows("gif k7m2p9x4q8r3t6w5 > k7m2p9x4q8r3t6w5.gif")
	ivy.letters("qe")
	ivy.shows("Results", "Space watch again", "Q leave")
}

func (t *tour) questions() {
	wanted := room.Request{Room: "den", Options: spec.Options{Game: "parlour", Mode: "calm", Bots: room.NoBots, Seats: 2}}
	joe, kim := t.shrink(t.play("joe", wanted)), t.shrink(t.play("kim", wanted))
	t.pass(15 * time.Second)
	joe.shows("What now?", "1 score 2 say 3 finish", "H/L choose", "M menu", "秘密")
	joe.key("l", "l", enter)
	joe.shows("Say what?", "Enter answer", "Space menu")
	joe.key(" ")
	joe.shows("► Back to the game")
	joe.key("m", "mummy", enter)
	kim.shows("joe: mummy", "What now?")
}
