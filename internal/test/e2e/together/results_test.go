package together

import (
	"regexp"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
)

// firstPress is won by the first to fire. Its results go on only as the test lets them.
type firstPress struct {
	scores sim.BySeat[sim.Score]
	over   bool
	ticks  <-chan struct{}
}

func (m *firstPress) Join(sim.Seat)                     {}
func (m *firstPress) Leave(sim.Seat)                    {}
func (m *firstPress) Over() bool                        { return m.over }
func (m *firstPress) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

func (m *firstPress) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat, input := range inputs {
		if input.Buttons&sim.Fire != 0 {
			m.scores[seat].Points, m.over = 7, true
		}
	}
	return nil
}

func (m *firstPress) Paint(scene *sim.Scene) {
	if m.over {
		<-m.ticks
	}
	scene.Scores = m.scores
	scene.Board.Reset(sim.MaxBoardWidth, sim.MaxBoardHeight, []sim.Color{{Glyph: ' '}})
}

func TestBothClientsKeepTheResultWhenTheWinnerGoes(t *testing.T) {
	t.Parallel()
	ticks := make(chan struct{})
	defer close(ticks)
	pass := func() {
		for range 3 {
			ticks <- struct{}{}
		}
	}
	server := host.StartServer(t, server.New(sim.Game{
		Name: "press", Summary: "Press first", TickRate: 10, Seats: 4, FillTo: 1, RoundTime: time.Hour,
		Modes:    []sim.Mode{{Name: "duel", Goal: "Press first."}},
		Controls: []sim.Control{{Name: "fire", Label: "fire", Keys: []string{"space"}, Kind: sim.Press, Button: sim.Fire}},
		New:      func(sim.Settings) sim.Match { return &firstPress{ticks: ticks} },
	}))
	page := webUser(t, server, "grace", "game=press")
	page.WaitText("#scores", "grace")
	loser, winner := sshUser(t, server, "bob").Open(t, "press"), sshUser(t, server, "ada").Open(t, "press")
	loser.WaitFor("bob", "ada")
	winner.WaitFor("bob", "ada")
	// Everyone must have been there for the first half.
	room := watch(t, server, "press-1")
	halfTime := room.state.Load().Tick
	host.Eventually(t, "the second half", func() bool { return room.state.Load().Tick > max(2*halfTime, halfTime+50) })

	winner.Type(" ")
	pass()
	host.Eventually(t, "the result to be stored", func() bool { return server.Count("SELECT sum(rated) FROM match_results WHERE room = 'press-1'") == 3 })
	winner.Type(terminal.CtrlC)
	winner.ExitCode()
	pass()

	rows := regexp.MustCompile(`(?s)ada wins!.*1 ada +7 +0 +0 +\+4 .*► 2 bob +0 +0 +0 +-8 .*Next round in`)
	loser.WaitUntil("the result, after ada left", func(screen string) bool {
		return rows.MatchString(screen) && regexp.MustCompile(`ada left`).MatchString(screen)
	})
	page.WaitText("#chat-log", "ada left")
	page.WaitText("#banner", "ada\u2069 wins", "+4", "Next round in")
	page.WaitText("#results .me", "grace", "-8")
}
