package store

import (
	"fmt"
	"testing"
	"time"
)

func TestLatelyHasOnlyWhatIsPublic(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada, bob, banned, shy, private := f.person("ada"), f.person("bob"), f.person("banned"), f.person("shy"), f.person("private")
	earlier, unlisted := match(11, bob, ada), match(13, private, bob)
	earlier.Ended, unlisted.Room.Listed = time.Now().Add(-time.Hour), false
	f.RecordResult(earlier, nil)
	f.RecordResult(match(12, ada, banned, shy, f.account("robot", true), builtIn), nil)
	f.RecordResult(unlisted, nil)
	f.SaveSetting(shy.ID, "presence", "offline")
	f.impose(Sanction{Player: banned.ID})
	f.win(f.cup(bob, ada), 0)
	f.settle()

	expect := func(want string) {
		t.Helper()
		lately, err := f.Lately(t.Context(), 5, "presence", "offline")
		check(t, err)
		got := ""
		for _, r := range lately.Rounds {
			got += fmt.Sprintf("%s %v %v, ", r.Name, r.Won, time.Since(r.Time).Round(time.Hour))
		}
		for _, w := range lately.Winners {
			got += w.Name + " won " + w.Tournament
		}
		if got != want {
			t.Errorf("lately is %q, want %q", got, want)
		}
	}
	expect("ada true 0s, bob true 1h0m0s, bob won cup")
	_, err := f.admin.Exec(`UPDATE tournaments SET unlisted = 1`)
	check(t, err)
	check(t, f.Delete(t.Context(), ada.ID))
	expect("bob true 1h0m0s, ")
}
