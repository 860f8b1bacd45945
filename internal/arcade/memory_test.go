package arcade_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/quota"
)

func TestABurstOfLargeAnswersIsMadeOneAtATimeAndStopsAtItsPrice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{MaxPerIP: 64})
		var building, built atomic.Int64
		ask := func(payer limits.Payer) error {
			return s.MakeLarge(t.Context(), payer, func() (int, error) {
				defer building.Add(-1)
				site.Want(t, "at once", building.Add(1), 1)
				built.Add(1)
				time.Sleep(300 * time.Millisecond)
				return 6000 << 10, nil
			})
		}
		var all sync.WaitGroup
		for range 60 {
			all.Go(func() { _ = ask(s.Addresses.Guest(site.Home, nil)) })
		}
		all.Wait()
		site.Want(t, "answers of 6 MB", built.Load(), 6)
		site.Want(t, "the next", refusal.Code(ask(s.Addresses.Guest(site.Home, nil))), "rate_limited")
		site.Must(t, ask(s.Addresses.Guest(site.Away, nil)))
	})
}

func TestEveryLargeCommandIsRefusedToAnAddressThatOwesForOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{MaxPerIP: 64})
		s.Player("ada")
		caller, err := s.Identify(t.Context(), site.ByKey("ada"))
		site.Must(t, err)
		s.Addresses.Guest(site.Home, nil).Owe(limits.ReportKilobyte, 1<<20)
		for line, want := range map[string]string{"export": "rate_limited", "results den --csv": "rate_limited", "rooms": "rate_limited", "top": ""} {
			call, err := request.Parse(t.Context(), s.Arcade, caller, "ada", line)
			site.Must(t, err)
			_, err = call.Run()
			site.Want(t, line, refusal.Code(err), want)
		}
	})
}

func TestAnAnswerThatIsNotReadCountsAgainstItsAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{Answers: &quota.Pool{Total: 64 << 20, Share: 8 << 20}})
		reading, hangUp := context.WithCancel(t.Context())
		site.Must(t, s.HoldAnswer(reading, site.Home, 6<<20))
		site.Want(t, "a second", refusal.Code(s.HoldAnswer(reading, site.Home, 6<<20)), "rate_limited")
		site.Must(t, s.HoldAnswer(reading, site.Away, 6<<20))
		hangUp()
		synctest.Wait()
		site.Want(t, "afterwards", s.Answers.Used(), 0)
	})
}

type gauge struct{ newcomer, connection error }

func (g *gauge) CheckNewcomer() error   { return g.newcomer }
func (g *gauge) CheckConnection() error { return g.connection }

func TestWithLittleMemoryASeatsOwnerAndAnAdminStillGetIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory, full := new(gauge), refusal.New("server_full", "No memory.")
		s := site.Open(t, arcade.Config{Memory: memory, MaxPerIP: 64})
		enter(t, s.Player("ada"), melee).Drop()
		memory.newcomer = full
		_, err := s.Try(site.Keyless())
		site.Want(t, "a newcomer", refusal.Code(err), "server_full")
		s.Arrive(site.ByKey("ada"))
		s.Arrive(site.ByKey("boss"))
		_, err = s.Addresses.Connect(site.Home)
		site.Must(t, err)

		memory.connection = full
		_, err = s.Addresses.Connect(site.Home)
		site.Want(t, "a connection", refusal.Code(err), "server_full")
		_, err = s.Addresses.Hold(site.Home, limits.AdminSpare)
		site.Must(t, err)
	})
}

func TestConnectionsAreBoundedForAllAddressesTogether(t *testing.T) {
	for _, perAddress := range []int{0, 64} {
		s := site.Open(t, arcade.Config{MaxConnections: 1, MaxPerIP: perAddress})
		release, err := s.Addresses.Connect(site.Home)
		site.Must(t, err)
		_, err = s.Addresses.Connect(site.Away)
		site.Want(t, "past the limit", refusal.Code(err), "server_full")
		release()
		_, err = s.Addresses.Connect(site.Away)
		site.Must(t, err)
	}
}

func TestSheddingTakesTheNewestOfTheLargestAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{})
		var visits []*arcade.Visit
		for _, arrival := range []accounts.Arrival{site.Keyless(), site.Keyless(), site.Keyless(), {Addr: site.Away}, site.ByKey("boss")} {
			visits = append(visits, s.Arrive(arrival))
			time.Sleep(time.Second)
		}
		for _, next := range []int{2, 1, 3, 0} {
			site.Want(t, "before its turn", visits[next].Closed(), false)
			site.Want(t, "closed", s.Shed(), 1)
			site.Want(t, "told", site.Heard(visits[next], "out of memory"), true)
		}
		site.Want(t, "with only an admin", s.Shed(), 0)
	})
}

func TestAShortRoundThatIsNotStoredStillHasItsReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{MaxPerIP: 64})
		ada := s.Player("ada")
		s.Addresses.Guest(site.Home, nil).Owe(limits.ShortRound, 1000)
		recorded, err := recording.ReadFile("../replay/recording/testdata/tanks-ctf.replay")
		site.Must(t, err)
		result := &round.Result{ID: 1, Replay: "short", Standings: []round.Standing{{Player: round.Player{ID: ada.Person().ID}}}}
		s.Played(room.Result{Round: result, Recording: recorded})
		site.Must(t, s.Replays.Flush(t.Context()))
		site.Must(t, request.WatchReplay.Do(t.Context(), ada, request.Replay{ID: "short"}))
		site.Want(t, "rounds", s.Count("SELECT count(*) FROM matches"), 0)
		site.Want(t, "replays in an address's share", s.Count("SELECT count(*) FROM replays WHERE address_group > 0"), 1)
	})
}
