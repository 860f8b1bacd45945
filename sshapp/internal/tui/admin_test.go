package tui

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

func (w *world) says(v *arcade.Visit, lines ...string) {
	for _, line := range lines {
		w.must(request.Say.Do(w.Context(), v, &protocol.Say{Text: line}))
		w.pass(time.Second)
	}
}

// admin takes a report from start to finish. Ada is on the page of people.
func (t *tour) admin(ada, boss phone) {
	troll := t.member("troll")
	t.says(troll, "you are all hopeless at this game, and should leave", "typo", "/msg ada you above all")
	t.pass(5 * time.Second)
	ada.letters("x")
	ada.reach("troll")
	ada.letters("r")
	ada.letters("rude to all")
	ada.shows("Report troll", "What happened?", "rude to all")
	ada.press(enter)
	ada.shows("Reported troll")

	t.pass(time.Second)
	boss.shows("Report 1: ada reports troll")
	boss.letters("x")
	boss.shows("Admin", "[players]", "R reports(1)", "C chat", "B bans", "O rooms", "database ok", "M message", "Q back")
	boss.letters("c")
	boss.shows("[chat]", "typo", "you are all")
	boss.lacks("above all")
	boss.press(enter)
	boss.shows("troll", "typo", "► Back")
	boss.pick("Remove this line")
	boss.shows("Removed line")
	t.pass(time.Second)
	boss.lacks("typo")

	boss.letters("r")
	boss.shows("[reports(1)]", "troll", "rude to all", "Enter read")
	boss.press(enter)
	boss.shows("Report 1", "ada reports troll: rude to all", "hopeless at this game, and should leave", "direct", "you above all", "C close it")
	boss.press(enter)
	boss.pick("Ban them")
	boss.shows("Ban troll", "For an hour", "For good")
	boss.pick("For a day")
	boss.shows("They are told the reason.", "Spam", "► Back")
	boss.pick("Something else")
	boss.letters("breaking the rules")
	boss.press(enter)
	boss.shows("troll (banned)", "Banned troll until")
	boss.letters("c")
	boss.shows("Close it?", "► Back")
	boss.pick("Close it")
	boss.shows("Closed report 1.")
	t.pass(time.Second)
	boss.shows("No report is open.")

	boss.letters("b")
	boss.shows("[bans]", "troll", "breaking the rules")
	boss.press(enter)
	boss.pick("Lift it")
	boss.shows("Unbanned troll.")
	boss.letters("m")
	boss.pick("Change the message of the day")
	boss.letters(`Be kind.\nCup at five.`)
	boss.press(enter)
	boss.shows("Set the message of the day")
	ada.letters("q")
	ada.shows("Be kind.", "Cup at five.")
	ada.lacks("Be kind. Cup")
	boss.letters("o")
	boss.shows("[rooms]")
}

func TestABanTakesALineOffTheLobbyAMatchAndThePagesThatQuoteIt(t *testing.T) {
	inWorld(t, func(w *world) {
		w.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{"boss"}})
		admin, err := w.arcade.Moderator.Admin(accounts.Caller{Arrival: accounts.Arrival{Key: "boss"}})
		w.must(err)
		inLobby, atHome, reading := w.menu("ada"), w.menu("bob"), w.menu("cy")
		inLobby.choose("Lobby")
		reading.choose("Leaderboard")
		playing, troll := w.play("dan", duel(8)), w.member("troll")
		w.says(troll, "insult one", "/msg cy insult two")
		w.must(troll.Join(duel(8)))
		w.says(troll, "insult three")
		everyone := []*player{inLobby, atHome, reading, playing}
		for _, p := range everyone {
			p.sees("insult")
		}
		_, err = admin.Ban(w.Context(), moderation.Order{Target: "troll"})
		w.must(err)
		w.pass(3 * time.Second)
		for _, p := range everyone {
			p.lacks("insult")
		}
	})
}

func TestALongMOTDCanBeReadToItsEnd(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		w.arcade.Moderator.UpdateHere(moderation.Update{MOTD: &store.MOTD{Set: true, Text: strings.Repeat("This line is long enough to take two rows beside the menu.\n", 7) + "The end."}})
		w.pass(aTick)
		ada.sees("This line is long", "O more")
		ada.press("o")
		ada.sees("The end.")
	})
}
