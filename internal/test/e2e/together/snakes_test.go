package together

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

func TestAPrivateSnakeRaceStartsWhenFullAndIsPlayedToTen(t *testing.T) {
	server := host.Start(t)
	term := sshUser(t, server, "ada").Open(t, "snakes", "pit", "--bots", "off", "--seats", "2", "--time", "1h")
	term.WaitFor("Waiting for players", "?game=snakes&room=pit")
	room := watch(t, server, "pit")
	if phase := room.state.Load().Phase; phase != "waiting" {
		t.Fatalf("with one of two seats taken the room is %s", phase)
	}
	page := webUser(t, server, "grace", "game=snakes&room=pit")
	page.WaitVisible("#match[data-phase=playing] #stage svg")
	page.Press("ArrowUp", "ArrowLeft")
	host.Eventually(t, "the browser's turns", func() bool { return room.score("grace").Ack >= 2 })

	var seen *protocol.State
	var lastHead [2]int32
	heading := -1
	for apples := range int32(10) {
		host.Eventually(t, "an apple", func() bool {
			state, me := room.state.Load(), room.score("ada")
			if state == seen || me.Points > apples {
				return me.Points > apples
			}
			if head := [2]int32{me.X, me.Y}; head != lastHead {
				heading, lastHead = toward(head[0]-lastHead[0], head[1]-lastHead[1]), head
			}
			seen = state
			way := toward(nearestApple(state, me))
			if way == (heading+2)%4 { // a snake cannot reverse
				way = (heading + 1 + 2*int(state.Tick%2)) % 4
			}
			if way != heading {
				term.Type(arrows[way])
			}
			return false
		})
	}
	term.WaitFor("Results")
	page.WaitText("#results", "ada", "10")
	host.Eventually(t, "the result to be stored", func() bool {
		return server.Count("SELECT count(*) FROM player_stats WHERE game = 'snakes' AND games_played = 1 AND wins = (name = 'ada')") == 2
	})
}

func nearestApple(state *protocol.State, me *protocol.Score) (dx, dy int32) {
	least := int32(1 << 30)
	for _, pixel := range state.Board {
		x, y := int32(pixel.X)-me.X, int32(pixel.Y)-me.Y
		if distance := max(x, -x) + max(y, -y); pixel.Seat == 0 && distance < least {
			least, dx, dy = distance, x, y
		}
	}
	return dx, dy
}
