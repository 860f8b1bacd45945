package simtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// A reply is an answer, and the level of the bot that chose it, if one did.
type reply struct {
	seat  sim.Seat
	level sim.Level
	sim.Answer
}

var wildLines = []string{"a", "0", "-1", "99999999999999999999", "two words", "%s <b>", "日本語", "שלום", strings.Repeat("é", sim.MaxText)}

// answer replies to the questions that a room would have open, or with random to
// some of them, in any way that a person could.
func (t *table) answer(levels *sim.BySeat[sim.Level], random *rand.Rand) (replies []reply, err error) {
	asker, asks := t.Match.(sim.Asker)
	for seat := sim.Seat(1); asks && seat <= sim.MaxSeats; seat++ {
		if !t.stepped[seat] {
			continue
		}
		q, r := asker.Ask(seat), reply{seat: seat, level: levels[seat]}
		switch {
		case q.Text == "" || r.level == "" && random.IntN(3) == 0:
			continue
		case r.level != "":
			r.Answer = asker.BotAnswer(seat, r.level)
			if !fits(r.Answer, q) {
				return nil, fmt.Errorf("BotAnswer gave %+v to %+v: give one of its choices, or a line if it has none", r.Answer, q)
			}
		case q.Limit > 0 && random.IntN(3) == 0:
			r.Late = true
		case len(q.Choices) > 0:
			r.Choice = random.IntN(len(q.Choices))
		default:
			r.Line = wildLines[random.IntN(len(wildLines))]
		}
		asker.Answer(seat, r.Answer)
		replies = append(replies, r)
	}
	return replies, nil
}

func fits(a sim.Answer, q sim.Question) bool {
	if len(q.Choices) == 0 {
		return a.Line != "" && isText(a.Line)
	}
	return a.Choice >= 0 && a.Choice < len(q.Choices)
}

// seatBots returns a full table, and a level for each of its seats.
func seatBots(game sim.Game, settings sim.Settings) (t *table, levels *sim.BySeat[sim.Level]) {
	t, levels = &table{Match: game.New(settings)}, new(sim.BySeat[sim.Level])
	for seat := sim.Seat(1); int(seat) <= game.Seats; seat++ {
		t.toggle([]sim.Seat{seat})
		levels[seat] = sim.Normal
	}
	return t, levels
}

// playBots plays one step with a bot in every seat that is taken.
func (t *table) playBots(levels *sim.BySeat[sim.Level]) error {
	_, err := t.answer(levels, nil)
	var inputs sim.BySeat[sim.Input]
	for seat, seated := range t.seated {
		if seated {
			inputs[seat] = t.Bot(sim.Seat(seat), levels[seat])
		}
	}
	t.step(inputs)
	return err
}

// checkEnding is for a game of nothing but turns, with no clock to end it. Each
// seat leaves in one round, since a turn that passes to an empty seat never ends.
func checkEnding(game sim.Game, settings sim.Settings) (err error) {
	defer catchPanic(&err)
	if len(game.Controls) > 0 || game.RoundTime > 0 || settings.Mode.RoundTime > 0 || game.Seats == 1 {
		return nil
	}
	for leaver := sim.Seat(1); int(leaver) <= game.Seats; leaver++ {
		t, levels := seatBots(game, settings)
		for n := 0; n == 0 || !t.Over(); n++ {
			if n == 3600*game.TickRate {
				return fmt.Errorf("seat %d left, and the bots then played %d steps without Over: pass on the turn of someone who leaves, and end the round", leaver, n)
			}
			if n == 2 {
				t.toggle([]sim.Seat{leaver})
			}
			if err := t.playBots(levels); err != nil {
				return err
			}
		}
	}
	return nil
}
