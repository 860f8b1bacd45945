package together

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

var turns = map[sim.Direction]string{{X: 1}: terminal.Right, {Y: 1}: terminal.Down, {X: -1}: terminal.Left, {Y: -1}: terminal.Up}

func TestAPrivateSnakeRaceStartsWhenFullAndIsPlayedToTen(t *testing.T) {
	t.Parallel()
	game := stepped.New(t, snakes.Game())
	server := host.StartServer(t, server.New(game.Served))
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

	ada := sim.Seat(room.score("ada").Seat)
	var asked sim.Direction
	for steps, scene := 0, game.Scene(); scene.Scores[ada].Points < 10; steps++ {
		if steps > 1000 {
			t.Fatalf("%d apples in %d steps", scene.Scores[ada].Points, steps)
		}
		if way := game.Advice(ada).Move; way != asked && turns[way] != "" {
			term.Type(turns[way])
			asked = way
		}
		game.StepWhen("the terminal's turn", 1, func(_ *sim.Scene, inputs *stepped.Inputs) bool { return inputs[ada].Move == asked })
		scene = game.Scene()
	}
	term.WaitFor("Results")
	page.WaitText("#results", "ada", "10")
	host.Eventually(t, "the result to be stored", func() bool {
		return server.Count("SELECT count(*) FROM player_stats WHERE game = 'snakes' AND games_played = 1 AND wins = (name = 'ada')") == 2
	})
}
