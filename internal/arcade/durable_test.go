package arcade_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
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

func TestWhileTheQueueIsCrowdedACrashLeavesNoKillWithoutItsRound(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s site.Site) {
		ada := enter(t, s.Player("ada"), brawl)
		pass(12 * time.Second)
		unlock := s.LockDatabase()
		s.Store.AppendToRoomLog(1000, make([]byte, 13<<20), true)
		site.Want(t, "crowded", s.Store.Crowded(), true)
		pass(10 * time.Second)
		during := s.Fork()
		enter(t, during.Player("ada"), club).Input(sim.Input{Move: sim.Direction{X: 1}, Buttons: sim.Fire})
		awaitResults(ada)
		after := s.Fork()
		unlock()
		s.Hub.Close("")
		expectOneWholeRound(t, after, 0)
		expectOneWholeRound(t, during, 8*time.Second)
	})
}
