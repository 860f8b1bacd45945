package arcade_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

// onlyReplay returns that of a player's one round.
func onlyReplay(t *testing.T, s site.Site, v *arcade.Visit) (string, *recording.Recording) {
	t.Helper()
	pass(time.Second)
	listed, err := s.Reports.Replays(t.Context(), v.Person().ID)
	if err != nil || len(listed) != 1 {
		t.Fatalf("the replays are %v, %v", listed, err)
	}
	r, err := s.Replays.Get(t.Context(), listed[0].Replay)
	site.Must(t, err)
	return listed[0].Replay, r
}

func TestAReplayIsListedToAllOnlyIfItsRoomWasPublic(t *testing.T) {
	for _, name := range []string{"", "club"} {
		t.Run("room "+name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, s site.Site) {
				wanted := room.Request{Room: name, Options: spec.Options{RoundTime: 20 * time.Second}}
				ada, bob := enter(t, s.Player("ada"), wanted), enter(t, s.Player("bob"), wanted)
				pass(20 * time.Second)
				id, r := onlyReplay(t, s, ada)
				for viewer, played := range map[*arcade.Visit]bool{ada: true, bob: true, s.Player("eve"): false, s.Arrive(site.Keyless()): false} {
					profile, err := request.Profile.Ask(t.Context(), viewer, "ada")
					if err != nil || (profile.Recent[0].Replay == id) != (played || name == "") {
						t.Errorf("%s is shown %+v, %v", viewer.Person().Name, profile.Recent, err)
					}
					site.Must(t, request.WatchReplay.Do(t.Context(), viewer, request.Replay{ID: id})) // the ID is enough
				}
				if len(id) < 16 || (r.Room == "") != (name != "") || s.Count("SELECT count(*) FROM match_results WHERE replay = '"+id+"'") != 4 {
					t.Errorf("the replay %s names the room %q, or is not in the view", id, r.Room)
				}
			})
		})
	}
}

func TestAReplayIsWholeAcrossARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		enter(t, s.Player("ada"), melee)
		enter(t, s.Arrive(site.Keyless()), melee)
		pass(20 * time.Second)
		s = s.Restart()
		ada, guest := enter(t, s.Player("ada"), melee), enter(t, s.Arrive(site.Keyless()), melee)
		pass(45 * time.Second)
		_, r := onlyReplay(t, s, ada)
		cursor, frame := r.Cursor(), new(delta.Frame)
		for i := 60; i < r.Frames; i++ {
			site.Must(t, cursor.Read(i, frame))
			if who := r.Player(frame.Seats[2].Player); frame.TicksLeft != 60*30-1-i || who.Name != guest.Person().Name || who.Place == 0 {
				t.Fatalf("frame %d has %d ticks left, and %+v in the guest's seat", i, frame.TicksLeft, who)
			}
		}
		if r.Frames != 60*30 || !r.Finished {
			t.Errorf("it has %d frames", r.Frames)
		}
	})
}

func TestARoundThatNobodyCameBackToHasAReplay(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		enter(t, s.Player("ada"), melee)
		pass(20 * time.Second)
		s = s.Restart()
		pass(3 * time.Minute)
		if _, r := onlyReplay(t, s, s.Player("ada")); r.Finished || r.Length().Round(2*time.Second) != 20*time.Second {
			t.Errorf("it lasts %v", r.Length())
		}
	})
}

func TestADeletedAccountsNameLeavesTheFiles(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada, bob := enter(t, s.Player("adalovelace"), melee), enter(t, s.Player("bob"), melee)
		pass(time.Minute)
		id, _ := onlyReplay(t, s, bob)
		site.Must(t, request.DeleteAccount.Do(t.Context(), ada, "adalovelace"))
		pass(time.Second)
		r, err := recording.ReadFile(s.Replays.Dir + "/" + id + recording.Extension)
		site.Must(t, err)
		if text := fmt.Sprint(r.Summary); strings.Contains(text, "adalovelace") || !strings.Contains(text, "(deleted)") || !strings.Contains(text, "bob") {
			t.Errorf("the file has %s", text)
		}
	})
}
