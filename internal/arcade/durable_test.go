package arcade_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

func awaitResults(m *arcade.Visit) {
	for frame, _ := frameOf(m); frame.Result == nil; frame, _ = frameOf(m) {
		pass(time.Second / 30)
	}
}

func TestAResultThatWasShownOutlastsACrashWhileTheDatabaseIsLocked(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), brawl)
		pass(23 * time.Second)
		unlock := s.LockDatabase()
		awaitResults(ada)
		after := s.Fork()
		site.Want(t, "rounds stored meanwhile", s.Count("SELECT count(*) FROM matches"), 0)
		unlock()
		s.Hub.Close("")
		expectOneWholeRound(t, after, 0)
	})
}

func TestWhileTheDiskStallsTicksGoOnAndNoResultIsShown(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), brawl)
		bob := enter(t, s.Player("bob"), room.Request{Room: "other"})
		pass(5 * time.Second)
		resume := s.StallDatabase()
		adaBefore, _ := frameOf(ada)
		bobBefore, _ := frameOf(bob)
		adaTick, bobTick := adaBefore.Tick, bobBefore.Tick
		pass(time.Minute)

		frame, _ := frameOf(bob)
		site.Want(t, "bob's ticks", frame.Tick-bobTick, 60*30)
		frame, _ = frameOf(ada)
		site.Want(t, "ada's ticks", frame.Tick-adaTick, 60*30)
		site.Want(t, "her result waits", frame.Result == nil && frame.Room.Phase == room.Playing && frame.TicksLeft == 0, true)
		site.Want(t, "rounds stored meanwhile", s.Count("SELECT count(*) FROM matches"), 0)

		resume()
		awaitResults(ada)
		site.Want(t, "rounds stored when she sees hers", s.Count("SELECT count(*) FROM matches WHERE finished"), 1)
		frame, _ = frameOf(ada)
		site.Want(t, "she has the usual time to read it", frame.Room.TimeLeft > 9*time.Second, true)
	})
}
