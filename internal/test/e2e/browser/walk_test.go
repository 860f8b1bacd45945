package browser

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first walk through the page")
	walks     = flag.Uint64("walks", 3, "how many walks to take through the page")
)

// A walk stays within the 50 entries of Chromium's history, and its pace within a player's limit on requests.
const walkSteps, stepTime = 40, 600 * time.Millisecond

// A walk is one visitor's way through a site that has a room of each kind, a tournament and a replay.
type walk struct {
	*browser.Page
	t      *testing.T
	random *rand.Rand
	server *host.Host
	// host sits in the room "open".
	host   *peer
	replay string
	named  bool
}

// A move is something that a visitor can do on the present screen. It returns a pattern for the address that follows.
type move struct {
	name string
	make func() string
}

func TestTheScreenIsAlwaysWhatTheAddressSays(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*walks; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := startWalk(t, seed)
			pace := time.Tick(stepTime)
			for step := range walkSteps {
				<-pace
				moves := w.moves()
				next := moves[w.random.IntN(len(moves))]
				t.Logf("%d: at %s, %s", step, w.address(), next.name)
				w.arriveAt(next.make())
			}
		})
	}
}

func startWalk(t *testing.T, seed uint64) *walk {
	w := &walk{t: t, random: rand.New(rand.NewPCG(seed, 0)), server: serve(t)}
	w.replay = recordRound(t, w.server, "grace")
	w.host = joinPeer(t, w.server.HTTP, &protocol.Join{Name: "olga", Game: "snakes", Room: "open", Bots: "off"})
	joinPeer(t, w.server.HTTP, &protocol.Join{Name: "fred", Game: "snakes", Room: "full", Seats: 1})
	owner := joinPeer(t, w.server.HTTP, &protocol.Join{Name: "sam", Game: "snakes", Room: "shut", Bots: "off"})
	check(t, owner.SendOrderRoom(&protocol.OrderRoom{Order: "lock"}))
	check(t, owner.SendCreateTournament(&protocol.CreateTournament{Name: "cup"}))
	host.Eventually(t, "the tournament", func() bool { return w.server.Count("SELECT count(*) FROM tournaments") == 1 })
	options := desktop
	options.ReducedMotion = true // which leaves the preview out
	w.Page = browser.Open(t, w.server.URL("/"), options)
	w.arriveAt("")
	return w
}

// address returns what follows the slash.
func (w *walk) address() string { return browser.Eval[string](w, "location.search + location.hash") }

func (w *walk) shows(selector string) bool {
	return w.Is(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
}

func pick[T any](w *walk, from ...T) T { return from[w.random.IntN(len(from))] }

// moves lists what can be done now. One that is listed twice is twice as likely.
func (w *walk) moves() []move {
	here := w.address()
	addresses, index := w.History()
	link := pick(w, "?game=snakes&room=open", "?room=open&watch=1.", "?game=tanks&amp;room=open&amp;seats=2)", "?room=shut", "?room=full", "?game=chess",
		"?replay="+w.replay+"&paused=1", "?replay=aaaaaaaaaaaaaaaa", "?tournament=cup", "?tournament=cup&watch", "?utm_source=chat#/player/grace", "?room=open#/lobby")
	moves := []move{
		{"reload", func() string { w.Reload(); return w.outcomeOf(here) }},
		{"open " + link, func() string { w.Go(w.server.URL("/" + link)); return w.outcomeOf(link) }},
	}
	for name, steps := range map[string]int{"Back": -1, "Forward": 1} {
		if to := index + steps; to > 0 && to < len(addresses) { // the first entry is about:blank
			there := strings.TrimPrefix(addresses[to], w.server.URL("/"))
			traverse := move{name, func() string { w.Traverse(steps); return w.outcomeOf(there) }}
			moves = append(moves, traverse, traverse)
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return strings.Compare(a.name, b.name) })

	offer := func(selector string, weight int, outcome func() string) {
		if w.shows(selector) {
			moves = append(moves, slices.Repeat([]move{{"press " + selector, func() string { w.Click(selector); return outcome() }}}, weight)...)
		}
	}
	for _, page := range []string{"lobby", "daily", pick(w, "tournaments", "leaderboard", "account")} {
		offer("nav a[href='#/"+page+"']", 1, func() string { return "#/" + page })
	}
	offer("#tournament-list a", 3, func() string { return `\?bracket=cup` })
	offer("#profile a[href^='?replay']", 6, func() string { return w.outcomeOf("?replay=" + w.replay) })
	offer("#daily-alone", 6, func() string { return `\?game=tanks&mode=survival&seats=1` })
	offer("#play", 2, func() string { return w.outcomeOfPlay(here) })
	offer("#name", 2, func() string {
		w.Fill("#name", "ada")
		w.Press("Enter")
		w.WaitGone("#name")
		w.named = true
		return w.outcomeOfPlay(here)
	})
	offer("#private-name", 6, func() string { return w.enterByForm(pick(w, "open", "shut", "full")) })
	offer("#open-menu", 2, func() string {
		byLink := w.Is("history.state.from")
		w.Click("#menu-leave")
		if strings.HasPrefix(here, "?replay") && byLink {
			return w.outcomeOf(strings.TrimPrefix(addresses[index-1], w.server.URL("/")))
		}
		return "#/lobby"
	})
	return moves
}

func (w *walk) outcomeOfPlay(address string) string {
	if strings.HasPrefix(address, "?") && !strings.HasPrefix(address, "?player=") && !strings.HasPrefix(address, "?bracket=") {
		return w.outcomeOf(address)
	}
	if w.Is("document.getElementById('resume').textContent.includes('tanks-')") { // a quick match returns to a seat that is kept
		return `\?game=tanks&(room=tanks-\d&mode=ffa|mode=survival&seats=1)`
	}
	return `\?game=tanks&room=tanks-\d&mode=ffa`
}

func (w *walk) enterByForm(room string) string {
	w.Fill("#private-name", room)
	w.Press("Enter")
	switch {
	case w.named && room == "shut":
		w.WaitText("#toast", "locked")
		return "#/lobby"
	case w.named && room == "full":
		return w.answerFullRoom("#/lobby")
	}
	return w.outcomeOf("?game=tanks&room=" + room + "&bots=off")
}

func (w *walk) answerFullRoom(declined string) string {
	if w.random.IntN(2) == 0 {
		w.Click("#question-no")
		return declined
	}
	w.Click("#question-yes")
	return `\?game=snakes&room=full&queue=1`
}

// outcomeOf returns where an address leads, and answers any question on the way.
func (w *walk) outcomeOf(address string) string {
	has := func(part string) bool { return strings.Contains(address, part) }
	switch {
	case has("#/player/grace") || has("player=grace"):
		return `\?player=grace`
	case has("#") || address == "":
		return regexp.QuoteMeta(address[max(0, strings.Index(address, "#")):])
	case has("bracket="):
		return regexp.QuoteMeta(address) + `(&watch=1)?`
	case has("replay=" + w.replay):
		return `\?replay=` + w.replay + `(&.*)?`
	case has("replay="):
		return ""
	case has("tournament=cup&watch"):
		return `\?bracket=cup&watch=1`
	case has("watch"):
		return `\?game=snakes&room=open&watch=1`
	case !w.named, has("room=shut"), has("survival"), has("queue"):
		return regexp.QuoteMeta(strings.NewReplacer("&amp;", "&", ")", "").Replace(address))
	case has("room=open"):
		return `\?game=snakes&room=open`
	case has("room=full"):
		return w.answerFullRoom("")
	case has("tournament"):
		return `\?bracket=cup`
	case has("chess"):
		return ""
	}
	return `\?game=tanks&room=tanks-\d&mode=ffa`
}

// arriveAt waits until the address fits a pattern, and the page and the server both agree with it.
func (w *walk) arriveAt(pattern string) {
	w.t.Helper()
	w.WaitFor(fmt.Sprintf("new RegExp(%q).test(location.search + location.hash) && document.getElementById('site').ariaBusy === 'false'", "^("+pattern+")$"))
	address, err := url.Parse(w.address())
	check(w.t, err)
	query := address.Query()
	room, screen := query.Get("room"), "match"
	switch path := strings.Split(address.Fragment, "/"); {
	case len(path) > 1:
		screen = strings.Split(path[1], "?")[0]
	case query.Has("player"):
		screen = "player"
		w.WaitText("#player h1", query.Get("player"))
	case query.Has("bracket"):
		screen = "tournament"
		w.WaitText("#tournament h1", query.Get("bracket"))
	case len(query) == 0:
		screen = "front"
		w.WaitText("#front-kicker", "tanks · snakes")
	case query.Has("replay"):
		w.WaitVisible("#replay")
	case room == "shut" || !w.named && !query.Has("watch"):
		screen = "front"
		w.WaitText("#front-kicker", room+query.Get("tournament"))
	default:
		w.WaitFor(fmt.Sprintf("document.getElementById('invite-url').textContent.includes(%q)", "game="+query.Get("game")+"&room="+room))
		w.WaitVisible("#match[data-phase]")
		waitState(w.Page, fmt.Sprint("(seat === 0) === ", query.Has("watch") || query.Has("queue")))
		w.WaitFor(fmt.Sprint("document.getElementById('invite-url').textContent.includes('seats=1') === ", query.Has("seats")))
	}
	if shown := browser.Eval[string](w, "[...document.querySelectorAll('main')].filter((e) => e.checkVisibility()).map((e) => e.id).join()"); shown != screen {
		w.t.Fatalf("at %q the screen is %q, want %q", address, shown, screen)
	}
	if screen != "match" {
		w.WaitUntil("the match to end", func() bool {
			return browser.Eval[bool](w, "import('./main.js').then(({latest}) => latest() === null)")
		})
	}
	// A reload keeps a seat for a while, but as one whose player is away.
	w.WaitUntil("the room to agree", w.host.seesPresent("ada", screen == "match" && room == "open" && !query.Has("watch")))
}
