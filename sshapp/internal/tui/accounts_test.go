package tui

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

func TestTheAccountPageFollowsALinkAndALastKeyIsOfferedAMerge(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, spare := w.menu("ada"), w.menu("spare")
		w.arcade.Store.RecordKill(store.Kill{Time: time.Now(), Game: "tanks", Killer: &store.Party{ID: spare.visit.Person().ID}})
		ada.choose("Account")
		ada.choose("Make a link code")
		code, _ := w.arcade.People.LinkCode(ada.visit.Person().ID)
		ada.sees(code.Text)

		spare.choose("Account")
		spare.choose("Enter a link code")
		spare.press(code.Text + enter)
		spare.sees("only way into spare", "Merge them")
		spare.choose("Merge them")
		spare.sees("You are signed in as ada.", "Play tanks")
		w.pass(2 * time.Second)
		ada.sees("SHA256:key-of-spare")
		ada.lacks(code.Text)
	})
}

func TestAVisitorWithNoKeyChoosesAMarkedName(t *testing.T) {
	inWorld(t, func(w *world) {
		guest := w.connect(w.admit(""), Terminal{}, request.Screen{})
		guest.choose("Choose a name")
		guest.sees("this visit", "ssh-keygen")
		guest.press("Zoë" + enter)
		guest.sees("You are a guest: guest-Zoë.", "ssh-keygen")
		guest.choose("Play tanks")
		guest.sees("►1 guest-Zoë")
	})
}

func TestAPlayerFindsTheirDataAndDeletesIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Account")
		ada.choose("Download or delete")
		ada.sees("ssh play.example.com export > ")
		ada.press(enter, enter)
		ada.sees("Nothing was deleted")
		ada.press("ada" + enter)
		<-ada.done
		if ada.farewell != "Your account and its stats have been deleted." {
			w.Errorf("farewell %q", ada.farewell)
		}
	})
}

func TestAutofireLastsIntoTheNextRoundAndKeepsNoSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		request := duel(1)
		request.Options.RoundTime = time.Minute
		ada := w.play("ada", request)
		ada.press("f")
		w.pass(75 * time.Second)
		if w.input().Buttons != sim.Fire {
			w.Fatalf("in the second round: %+v", w.input())
		}
		w.pass(150 * time.Second)
		ada.sees("Play tanks", "3 minutes")
	})
}
