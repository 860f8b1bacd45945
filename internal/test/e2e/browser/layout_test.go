package browser

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/test/ranks"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// Each name is as long as it may be.
const (
	ownName  = "Wolfgang_Amadeus"
	longRoom = "wolfgangswednesdayeveningtankden"
	longCup  = "wolfgangswinterchampionship"
	// playersText matches these, and the other players' names.
	playersText = "[Ww]olfgang|Maximiliana"
)

var windows = []screen{{800, 500, 0, 0}, {1280, 720, 0, 0}, {1920, 1080, 0, 0}}

// A busy match has kills and news all the time, and ends when the test names its mode.
type busy struct {
	sim.Match
	mode  string
	ends  *atomic.Value
	steps *int
}

func (m busy) Over() bool { return m.ends.CompareAndSwap(m.mode, "") }

func (m busy) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	kills := m.Match.Step(inputs)
	*m.steps++
	if m.mode == "ctf" && *m.steps%10 == 0 {
		return append(kills, sim.Kill{Killer: 2, Victim: sim.Seat(1 + *m.steps/10%2*2), Cause: sim.Cause{With: "shell", Bounced: true}})
	}
	return kills
}

func (m busy) Paint(scene *sim.Scene) {
	m.Match.Paint(scene)
	scene.Scores[1].Points += 100
	if m.mode == "ctf" {
		scene.Events = append(scene.Events, sim.Event{ID: 1 << 20, Kind: sim.Scored, Life: 1, Seat: 2, Team: sim.Red, Text: "captured the blue flag"})
		scene.Sides[sim.Blue].Status, scene.Sides[sim.Red].Status = "flag dropped", "flag taken"
	}
}

// A tour takes an inspector through every screen of a crowded server.
type tour struct {
	*inspector
	server *host.Host
	ends   *atomic.Value
	crowd  []*peer
}

func TestNothingIsCoveredOrCutOffOnAnyScreen(t *testing.T) {
	t.Parallel()
	for name, device := range map[string]struct {
		options browser.Options
		sizes   []screen
	}{"phone": {phone, screens}, "desktop": {desktop, windows}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := &tour{ends: new(atomic.Value)}
			game := tanks.Game()
			game.Countdown = 3 * time.Second
			game.New = func(s sim.Settings) sim.Match { return busy{tanks.Game().New(s), s.Mode.Name, v.ends, new(int)} }
			turns, _ := parlour.Game()
			v.server = host.StartServer(t, server.New(game, snakes.Game(), turns))
			v.inspector = openInspector(t, v.server.URL("/?game=tanks&mode=ctf&bots=off&seconds=3600&room="+longRoom), device.options, device.sizes)
			v.frontPage()
			v.waitingRoom()
			v.replay(v.round())
			v.pages()
			v.runs()
			v.boardGames()
			v.courses()
			v.tournaments()
			v.wantAllVisited()
		})
	}
}

func (v *tour) join(to *protocol.Join) {
	to.Name = fmt.Sprintf("Maximiliana_%04d", len(v.crowd)+2)
	v.crowd = append(v.crowd, joinPeer(v.t, v.server.HTTP, to))
}

// send takes the seven other players somewhere.
func (v *tour) send(to *protocol.Join) {
	for _, other := range v.crowd[:7] {
		check(v.t, other.SendJoin(to))
	}
}

func (v *tour) open(page string) {
	v.Click(fmt.Sprintf("nav a[href='#/%s']", page))
}

func (v *tour) outage(name string) {
	v.Is("freeze(), sockets.forEach((socket) => socket.close())")
	v.inspect(name, "#connection")
	v.WaitGone("#connection")
}

func (v *tour) challenged(name string) {
	check(v.t, v.crowd[5].SendSay(&protocol.Say{Text: "/challenge " + ownName + " tanks --mode ctf --map crossfire"}))
	v.WaitText("#meet", "challenges you")
	v.inspect(name+"-challenged", "#meet")
	v.Click("#meet-close")
}

func (v *tour) frontPage() {
	v.inspect("front", "#name-form", "#preview-scores li")
	v.Click("#use-code")
	v.inspect("front-code", "#code-form")
	v.Click("#use-name")
	v.SignUp(ownName)
}

func (v *tour) waitingRoom() {
	for range 6 {
		v.join(&protocol.Join{Room: longRoom})
	}
	v.inspect("waiting", "#results tr:nth-child(7)", "#invite")
	v.challenged("waiting")
	v.outage("waiting-outage")
	v.Click("#banner-room")
	v.Choose("#room-option-map", "citadel")
	v.inspect("room", "#room-people li:nth-child(7)", "#room-set")
	v.Click("#room-people .owner")
	v.inspect("question", "#question")
	v.Press("Escape")
	v.Click("#room header button")
	v.Say("/help")
	v.inspect("chat", "#chat.open .output")
	v.Press("Escape")
}

// round returns the address of its replay.
func (v *tour) round() string {
	v.Is("readUntil('countdown')")
	v.join(&protocol.Join{Room: longRoom})
	v.inspect("countdown", "#countdown:not(:empty)", "#scores li")
	v.WaitVisible("#match[data-phase=playing]")
	// The hints stay, however long the test takes.
	v.Is("((hints) => Object.defineProperty(Object.assign(hints, {hidden: false}), 'hidden', {configurable: true, set() {}}))(document.getElementById('hints'))")
	v.WaitFor("document.querySelectorAll('#feed li').length === 5")
	for _, other := range v.crowd[:5] {
		check(v.t, other.SendSay(&protocol.Say{Text: ownName + ", take the left side while we hold the base"}))
	}
	v.inspect("playing", "#news bdi", "#death bdi", "#feed li", "#chat-log .room")
	v.challenged("playing")
	v.Is("delete document.getElementById('hints').hidden")
	v.Click("#open-menu")
	v.inspect("menu", "#menu #invite")
	v.Click("#menu-help")
	v.inspect("help", "#help")
	v.Click("#help button")
	v.Click("#open-menu")
	v.Click("#menu-scores")
	v.inspect("scores", "#banner")
	v.Click("#banner-close")

	// Someone who has played for less than 5 s leaves no row.
	v.WaitFor("document.getElementById('clock').textContent < '59:54'")
	check(v.t, v.crowd[0].SendLeave(&protocol.Leave{}))

	v.WaitFor("document.querySelectorAll('#scores li').length === 7")
	v.ends.Store("ctf")
	v.WaitVisible("#banner-replay")
	replay := browser.Eval[string](v, "document.getElementById('banner-replay').href")
	v.inspect("results", "#rating-note", "#running-score", "#figures dd", "#banner-recovery", "#banner-challenge")
	v.Click("#banner-room")
	v.Is("document.getElementById('room-score').scrollIntoView()")
	v.inspect("room-score", "#room-totals table")
	return replay
}

func (v *tour) replay(address string) {
	v.Go(address)
	v.inspect("replay", "#replay", "#news bdi", "#feed li")
	v.Press("End")
	v.inspect("replay-results", "#replay", "#results table")
	v.Click("#replay-share")
	v.inspect("replay-share", "#menu")
}

func (v *tour) pages() {
	// Public rounds fill the boards.
	for _, mode := range []string{"teams", "survival"} {
		v.send(&protocol.Join{Game: "tanks", Mode: mode})
		v.WaitUntil("a round of "+mode, func() bool {
			v.ends.Store(mode)
			return v.server.Count("SELECT count(*) FROM matches WHERE mode = ?", mode) > 0
		})
	}
	v.ends.Store("")
	v.Go(v.server.URL("/?again#/lobby"))
	v.WaitVisible("#rooms li")
	v.Fill("#private-name", longRoom)
	check(v.t, v.crowd[0].SendSay(&protocol.Say{Channel: "lobby", Text: strings.Repeat(ownName, 8)}))
	v.inspect("lobby", "#rooms li", "#online li", "#chat-log .lobby", "#lobby-activity dd")
	v.Click("#online li:nth-child(2) button")
	v.inspect("person", "#person")
	v.Click("#person-report")
	v.inspect("report", "#report")
	v.Press("Escape")
	v.challenged("lobby")
	v.Click("#open-settings")
	v.challenged("settings")
	v.Press("Escape")
	v.outage("lobby-outage")
	v.open("daily")
	v.inspect("daily", "#daily-runs table")
	v.open("goals")
	v.inspect("goals", "#streak", "#goal-lists button")
	v.open("leaderboard")
	v.inspect("leaderboard", "#standings table")
	ranks.FillCharts(v.t, v.server.DB())
	v.Click("#standings a")
	v.inspect("player", "#profile table", ".trend svg", ".charts .bounced", ".charts .won")
	v.Click("#open-settings")
	v.inspect("settings", "#settings")
	v.Press("Escape")
	v.open("account")
	v.Click("#new-code")
	v.inspect("account", "#devices li", "#issued-code:not(:empty)")
	v.Click("#account [data-recovery]")
	v.inspect("recovery", "#recovery")
	v.Click("#recovery .primary")
	v.Click(".brand")
	v.inspect("front-returning", "#greeting", "#preview-scores li", "#front-activity dd", "#front-summary dd")
}

func (v *tour) runs() {
	v.Go(v.server.URL("/?game=tanks&mode=trial&map=crossfire"))
	v.WaitVisible("#match[data-phase=playing]")
	v.ends.Store("trial")
	v.WaitText("#rating-note", "Board: #1")
	v.inspect("run-results", "#banner-board", "#rating-note")
	v.Go(v.server.URL("/?game=tanks&mode=trial&map=crossfire&ghost=own"))
	v.inspect("run", "#retry", "#gap:not(:empty)")
	v.Go(v.server.URL("/?again#/daily?game=tanks&mode=trial&map=crossfire"))
	v.inspect("records", "#daily-runs table", "#daily-share", "#daily-bests table")
}

func (v *tour) boardGames() {
	v.Go(v.server.URL("/?game=tanks&mode=ffa&seconds=3600"))
	v.inspect("alone", "#call", "[data-phase=playing] #scores li")
	v.Go(v.server.URL("/?game=snakes&room=pit&bots=off&seats=8&apples=50"))
	v.WaitVisible("#banner")
	v.send(&protocol.Join{Room: "pit"})
	v.inspect("snakes", "[data-phase=playing] #scores li", "#hints")
	v.Go(v.server.URL("/?game=parlour&room=salon&bots=off&seats=1"))
	v.inspect("turn", "#turn-choices button")
	v.Click("#turn button:nth-child(2)")
	v.inspect("turn-line", "#turn-line")
}

func (v *tour) courses() {
	v.Go(v.server.URL("/?game=tanks&mode=practice"))
	v.inspect("lesson", "#lesson b")
	v.ends.Store("practice")
	v.inspect("practice-end", "#banner-match")
}

func (v *tour) tournaments() {
	v.Go(v.server.URL("/?again#/tournaments"))
	v.organise("knockout", longCup)
	v.join(&protocol.Join{Room: "pit"})
	check(v.t, v.crowd[7].SendJoin(&protocol.Join{Tournament: longCup}))
	v.inspect("entries", "#chart li:nth-child(8)")
	v.open("tournaments")
	v.inspect("tournaments", "#tournament-list li", "#organise")
	v.Click("#tournament-list a")
	v.Click("#order-set")
	v.inspect("change", "#change select")
	v.Press("Escape")
	v.Click("#order-drop")
	v.inspect("pick", "#pick label")
	v.Press("Escape")
	v.order("start")
	v.inspect("knockout", "#chart .pairing")
	v.order("cancel")
	v.WaitText("#tournament-progress", "cancelled")

	v.open("tournaments")
	v.organise("league", longCup[:len(longCup)-1])
	v.Click("#order-enter")
	v.WaitText("#tournament-progress", "8 entrants")
	v.order("start")
	v.Click("#open-menu")
	v.Click("#menu-bracket")
	v.inspect("bracket", "#bracket .pairing")
	v.order("cancel")
	v.inspect("league", "#tournament .tables")
}

func (v *tour) organise(format, name string) {
	v.WaitVisible("#organise select")
	v.Choose("#organise-format", format)
	v.Fill("#organise-name", name)
	v.Press("Enter")
	v.WaitText("#tournament-url", name)
	v.send(&protocol.Join{Tournament: name})
	v.WaitText("#tournament-progress", "7 entrants")
}

func (v *tour) order(name string) {
	v.Click("#order-" + name)
	v.Click("#question-yes")
}
