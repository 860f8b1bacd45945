package simtest

import (
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A replay plays a recording again, with at most one kind of call left out. So
// the first that differs names the cause.
type replay struct {
	skipBots, skipPaint bool
	advice              string
}

var replays = []replay{
	{advice: "the same seed and inputs gave another round: draw random numbers only from Settings.Rand, " +
		"and avoid the clock, the order of a map, and variables shared between matches"},
	{skipBots: true, advice: "the round changed when its inputs were replayed without calling Bot: " +
		"Bot must not touch what Step reads, nor may BotAnswer, so give them their own stream of Settings.Rand"},
	{skipPaint: true, advice: "the round changed when Paint was called less often: Paint must change nothing in the match, nor may PaintFor or Ask"},
}

func (r replay) check(game sim.Game, settings sim.Settings, ticks []tick) error {
	t := &table{Match: game.New(settings)}
	for n := range ticks {
		if what := r.differs(t, &ticks[n], n, n == len(ticks)-1); what != "" {
			return fmt.Errorf("after %d steps, in %s: %s", n, what, r.advice)
		}
	}
	return nil
}

// differs plays one tick, and names the first part that is not as recorded.
func (r replay) differs(t *table, want *tick, n int, last bool) string {
	t.toggle(want.toggled)
	for _, reply := range want.replies {
		asker := t.Match.(sim.Asker)
		if reply.level != "" && !r.skipBots && asker.BotAnswer(reply.seat, reply.level) != reply.Answer {
			return "a bot's answer"
		}
		asker.Answer(reply.seat, reply.Answer)
	}
	for seat, level := range want.bots {
		if level != "" && !r.skipBots && t.Bot(sim.Seat(seat), level) != want.inputs[seat] {
			return "a bot's input"
		}
	}
	if n > 0 && !slices.Equal(t.step(want.inputs), want.kills) {
		return "the kills"
	}
	if t.Over() != want.over {
		return "the answer of Over"
	}
	if r.skipPaint && n%16 != 15 && !last {
		return ""
	}
	switch got := t.look(); {
	case got.Scores != want.scene.Scores:
		return "the scores"
	case string(got.Board.Pixels) != string(want.scene.Board.Pixels):
		return "the board"
	case got.Terrain != want.scene.Terrain:
		return "the terrain"
	case !slices.Equal(got.Entities, want.scene.Entities):
		return "the entities"
	case !slices.Equal(got.Events, want.scene.Events):
		return "the events"
	case got.Sides != want.scene.Sides:
		return "the sides"
	case !slices.Equal(got.Labels, want.scene.Labels):
		return "the labels"
	}
	for seat, got := range t.sights() {
		if part := got.differs(want.sights[seat]); part != "" {
			return fmt.Sprintf("the %s of %s", part, viewerName(seat))
		}
	}
	return ""
}
