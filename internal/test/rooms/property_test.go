package rooms_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Whatever people do, nobody has two seats, no room fails or is left over, and
// every kill is stored under a number of its own.
func TestAnyRunOfComingsAndGoings(t *testing.T) {
	for seed := range uint64(20) {
		seeded(t, seed, func(w *world) {
			random := rand.New(rand.NewPCG(seed, 0))
			clients := make([]*client, 10)
			for range 400 {
				i := random.IntN(len(clients))
				if clients[i] == nil || clients[i].heard(room.Closed, "") {
					clients[i] = w.connect(room.Person{ID: int64(1 + i%7), Name: fmt.Sprint("p", i%7)})
				}
				actAtRandom(clients[i], random)
				want(w, "a room failed", clients[i].heard(room.Left, "fault"), false)
			}
			w.advance(tick)
			seatOf := map[int64]string{}
			for _, c := range clients {
				if frame, seat := c.view(); seat != sim.Nobody {
					want(w, "own seat", frame.Players[seat].ID, c.Person().ID)
					want(w, "other seat", seatOf[c.Person().ID], "")
					seatOf[c.Person().ID] = frame.Room.Name
				}
			}
			for _, c := range clients {
				c.Drop()
			}
			w.advance(31 * time.Second)
			want(w, "rooms left over", len(w.rooms()), 0)

			kills, _ := w.stored()
			seen := map[[2]int64]bool{}
			for _, kill := range kills {
				seen[[2]int64{kill.Match, int64(kill.Seq)}] = true
			}
			want(w, "distinct kills", len(seen), len(kills))
		})
	}
}

func actAtRandom(c *client, random *rand.Rand) {
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	switch random.IntN(10) {
	case 0:
		c.Drop()
	case 1:
		c.Leave()
	case 2:
		c.Ready(true)
	case 3, 4:
		c.tap(sim.Input{Buttons: sim.Fire, Aim: sim.Direction{X: int16(1 + random.IntN(3))}})
	case 5:
		c.w.advance(time.Duration(random.IntN(50)) * tick)
	default:
		_ = c.Join(room.Request{Room: oneOf("", "a", "b"), Watch: random.IntN(4) == 0, Queue: random.IntN(2) == 0, Options: spec.Options{Mode: oneOf("", "teams", "last"), Bots: sim.Level(oneOf("", "off")), Seats: random.IntN(5), RoundTime: 8 * time.Second}})
	}
}
