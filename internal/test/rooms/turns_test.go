package rooms_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/sim"
)

// A sitting is a round of the parlour game, in which it is ada's turn.
type sitting struct {
	*world
	calls    *atomic.Int64
	ada, bob *client
}

func inParlour(t *testing.T, mode string, test func(*sitting)) { sitIn(t, inWorldWith, mode, test) }

func sitIn(t *testing.T, where func(*testing.T, []sim.Game, func(*world)), mode string, test func(*sitting)) {
	game, calls := parlour.Game()
	where(t, []sim.Game{game}, func(w *world) { test(w.sit(mode, calls)) })
}

func (w *world) sit(mode string, calls *atomic.Int64) *sitting {
	s := &sitting{world: w, calls: calls}
	request := room.Request{Room: "den", Options: spec.Options{Mode: mode, Bots: room.NoBots, Seats: 2}}
	s.ada = s.join("ada", request)
	want(w, "a secret while waiting", s.ada.secret(), "")
	s.bob = s.join("bob", request)
	s.advance(time.Second)
	return s
}

func (c *client) secret() string {
	if labels := c.frame().Labels; len(labels) > 1 {
		return labels[1].Text
	}
	return ""
}

func (c *client) answer(answer sim.Answer) {
	c.w.t.Helper()
	if err := c.Answer(c.frame().Turn.ID, answer); err != nil {
		c.w.t.Fatal(err)
	}
	c.w.advance(tick)
}

func TestEachSeatHasItsOwnViewAndQuestion(t *testing.T) {
	inParlour(t, "calm", func(s *sitting) {
		eve := s.join("eve", room.Request{Room: "den", Watch: true})
		want(s.world, "two secrets", s.ada.secret() != "" && s.bob.secret() != "" && s.ada.secret() != s.bob.secret(), true)
		want(s.world, "a spectator's secret", eve.secret(), "")
		want(s.world, "ada's question", s.ada.frame().Turn.Text, "What now?")
		want(s.world, "the others' questions", s.bob.frame().Turn.ID+eve.frame().Turn.ID, 0)
		s.enter("someone at another edge")
		fay := s.join("fay", room.Request{Room: "den", Watch: true})
		want(s.world, "spectators share a frame", eve.frame() == fay.frame(), true)
	})
}

func TestAGameWithOneViewHasOneFrame(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, _, cy := w.join("ada", room.Request{}), w.join("bob", room.Request{}), w.join("cy", room.Request{})
		want(w, "those on one node share a frame", ada.frame() == cy.frame(), true)
	})
}

func TestOnlyTheFirstSoundAnswerCounts(t *testing.T) {
	inParlour(t, "calm", func(s *sitting) {
		id := s.ada.frame().Turn.ID
		want(s.world, "out of turn", codeOf(s.bob.Answer(id, sim.Answer{})), "not_asked")
		want(s.world, "another question", codeOf(s.ada.Answer(id+1, sim.Answer{})), "not_asked")
		for _, bad := range []sim.Answer{{Choice: 3}, {Choice: -1}, {Line: "score"}, {Late: true}} {
			want(s.world, "unsound", codeOf(s.ada.Answer(id, bad)), "bad_answer")
		}
		want(s.world, "sound", s.ada.Answer(id, sim.Answer{Choice: parlour.Say}), nil)
		want(s.world, "again", codeOf(s.ada.Answer(id, sim.Answer{})), "not_asked")
		s.advance(tick)
		want(s.world, "blank", codeOf(s.ada.Answer(id+1, sim.Answer{Line: " \x1b[2J"})), "bad_answer")
		want(s.world, "long", codeOf(s.ada.Answer(id+1, sim.Answer{Line: strings.Repeat("é", 81)})), "too_long")
		s.ada.answer(sim.Answer{Line: "\x1b[31m<b>\u202e" + sim.Seat(2).Name() + "日本\xff"})
		want(s.world, "the line", s.bob.frame().Labels[0].Text, "ada: <b>日本\uFFFD")
	})
}

func TestAWaitingMatchRunsNoStepsAndOnlyWhoIsAskedIsIdle(t *testing.T) {
	sitIn(t, inProcessWith, "calm", func(s *sitting) {
		since, calls := s.bob.frame().StillSince, s.calls.Load()
		s.advance(170 * time.Second)
		want(s.world, "still since", s.bob.frame().StillSince, since)
		want(s.world, "paintings, of three views a second", s.calls.Load()-calls, 3*170)
		want(s.world, "ada is warned", s.ada.heard(room.Notice, "idle"), true)
		want(s.world, "bob is warned", s.bob.heard(room.Notice, "idle"), false)

		for range 30 { // well past the longest clock
			s.ada.answer(sim.Answer{})
			s.advance(150 * time.Second)
			s.bob.answer(sim.Answer{})
			s.advance(150 * time.Second)
		}
		s.advance(31 * time.Second)
		want(s.world, "ada is out", s.ada.heard(room.Left, "idle"), true)
		want(s.world, "bob has won", s.standing("bob").Won, true)
	})
}

func TestWhatChangesAroundAWaitingMatchIsNews(t *testing.T) {
	inParlour(t, "calm", func(s *sitting) {
		since := s.bob.frame().StillSince
		s.ada.SetLatency(time.Second)
		s.advance(2 * time.Second)
		want(s.world, "after a latency", s.bob.frame().StillSince, since)
		eve := s.join("eve", room.Request{Room: "den", Watch: true})
		want(s.world, "a newcomer has a frame", eve.frame() != nil, true)
		want(s.world, "after a spectator", s.bob.frame().StillSince > since, true)
	})
}

func TestATurnEndsAtItsLimit(t *testing.T) {
	inParlour(t, "timed", func(s *sitting) {
		s.ada.answer(sim.Answer{})
		want(s.world, "ticks left", s.bob.frame().Turn.TicksLeft, int(parlour.Limit/tick))
		s.advance(parlour.Limit - tick)
		want(s.world, "just before", s.ada.frame().Labels[0].Text, "")
		s.advance(tick)
		want(s.world, "at the limit", s.ada.frame().Labels[0].Text, "bob was late")
	})
}

func TestAMatchMayGoOnMeanwhile(t *testing.T) {
	inParlour(t, "busy", func(s *sitting) {
		before := s.ada.frame()
		s.advance(tick)
		want(s.world, "still", s.ada.frame().StillSince, 0)
		want(s.world, "tick", s.ada.frame().Tick, before.Tick+1)
		want(s.world, "question", s.ada.frame().Turn.ID, before.Turn.ID)
		s.ada.answer(sim.Answer{})
		want(s.world, "points", s.ada.score().Points, 1)
	})
}

func TestARoundOfTurnsGoesOnAfterARestart(t *testing.T) {
	sitIn(t, onDiskWith, "timed", func(s *sitting) {
		s.ada.answer(sim.Answer{})
		s.advance(parlour.Limit) // bob is late
		s.ada.answer(sim.Answer{Choice: parlour.Say})
		s.ada.answer(sim.Answer{Line: "até já"})
		s.advance(10 * time.Second)
		secret, turn := s.bob.secret(), *s.bob.frame().Turn

		s.restart()
		s.lastID = 0
		ada, bob := s.join("ada", room.Request{Room: "den"}), s.join("bob", room.Request{Room: "den"})
		want(s.world, "a question while paused", bob.frame().Turn.ID, 0)
		s.advance(3*time.Second + tick)

		now := bob.frame()
		want(s.world, "secret", bob.secret(), secret)
		want(s.world, "line", now.Labels[0].Text, "ada: até já")
		want(s.world, "question", now.Turn.ID, turn.ID)
		want(s.world, "the turn's clock went on from where it was", now.Turn.TicksLeft > 190 && now.Turn.TicksLeft <= 200, true)
		want(s.world, "points", ada.score().Points, 1)
		bob.answer(sim.Answer{Choice: parlour.Finish})
		want(s.world, "ada has won", s.standing("ada").Won, true)
	})
}

func TestARestartGivesNoGuestAnotherGuestsSecret(t *testing.T) {
	sitIn(t, onDiskWith, "calm", func(s *sitting) {
		hall := room.Request{Room: "hall", Options: spec.Options{Mode: "calm", Bots: room.NoBots, Seats: 3}}
		s.guest("guest-1").join(from("192.0.2.1", hall))
		s.guest("guest-2").join(from("192.0.2.1", hall))
		apart := s.guest("guest-3").join(from("192.0.2.2", hall))
		s.advance(10 * time.Second)
		secret := apart.secret()
		s.restart()
		want(s.world, "one of two from an address", codeOf(s.guest("guest-4").Join(from("192.0.2.1", hall))), "room_full")
		apart = s.guest("guest-5").join(from("192.0.2.2", hall))
		want(s.world, "the secret of the only guest from there", secret != "" && apart.secret() == secret, true)
	})
}

func TestARestartGivesNoSpectatorAGuestsSecret(t *testing.T) {
	for _, waits := range []room.Request{{Room: "hall", Queue: true}, {Room: "hall", Watch: true}} {
		sitIn(t, onDiskWith, "calm", func(s *sitting) {
			hall := room.Request{Room: "hall", Options: spec.Options{Mode: "calm", Bots: room.NoBots, Seats: 2}}
			s.guest("guest-1").join(from("192.0.2.1", hall))
			s.guest("guest-2").join(from("192.0.2.2", hall))
			s.guest("guest-3").join(from("192.0.2.1", waits))
			s.advance(10 * time.Second)
			s.restart()
			want(s.world, "the refusal", codeOf(s.guest("guest-4").Join(from("192.0.2.1", hall))), "room_full")
		})
	}
}

func TestATakeoverGivesNoGuestAnotherGuestsSecret(t *testing.T) {
	game, _ := parlour.Game()
	inClusterWith(t, []sim.Game{game}, func(c *fleet) {
		first, edge := c.start("first", bothRoles), c.start("edge", edgeOnly)
		hall := room.Request{Room: "hall", Options: spec.Options{Mode: "calm", Bots: room.NoBots, Seats: 2}}
		c.edges = []*hub.Hub{first.Hub}
		c.guest("guest-1").join(from("192.0.2.1", hall))
		c.edges = []*hub.Hub{edge.Hub}
		ada := c.join("ada", hall)
		c.start("second", roomsOnly)
		c.advance(10 * time.Second)
		first.cutOff(true)
		c.advance(5 * time.Second)
		want(c.world, "the node", ada.info().Node, "second")
		want(c.world, "the refusal", codeOf(c.guest("guest-2").Join(from("192.0.2.1", hall))), "room_full")
	})
}

func TestAnAnswerThatAStopOvertookCanBeGivenAgain(t *testing.T) {
	sitIn(t, onDiskWith, "calm", func(s *sitting) {
		s.advance(10 * time.Second)
		want(s.world, "the error", s.ada.Answer(s.ada.frame().Turn.ID, sim.Answer{}), nil)
		s.restart()
		s.lastID = 0
		ada := s.join("ada", room.Request{Room: "den"})
		s.join("bob", room.Request{Room: "den"})
		s.advance(3*time.Second + tick)
		ada.answer(sim.Answer{})
		want(s.world, "points", ada.score().Points, 1)
	})
}

func TestAQuickMatchDoesNotWaitForBotsToFinishAClosedRound(t *testing.T) {
	inWorld(t, func(w *world) {
		eve := w.join("eve", room.Request{Watch: true, Options: spec.Options{Mode: "last"}})
		w.advance(time.Second)
		ada := w.join("ada", room.Request{Options: spec.Options{Mode: "last"}})
		w.advance(time.Second)
		want(w, "the bots play on", eve.frame().Room.Players, 0)
		want(w, "ada plays", ada.score().Alive, true)
	})
}
