package request

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
)

// Goals returns the caller's own goals, streak and personal bests.
var Goals = define(Row{
	Action: protocol.ActionListGoals, Name: "goals", On: SSH | Chat, Summary: "your goals, streak and personal bests", Cost: limits.Reports.Cost(2), command: printGoals,
}, listGoals)

// A Progress is the answer to [Goals].
type Progress struct{ progress.Report }

func (p Progress) message() proto.Message { return convert.Goals(p.Report) }

func listGoals(c *Call, _ *protocol.ListGoals) (Progress, error) {
	id := c.caller.Account.ID
	if c.visit != nil {
		id = c.visit.Record().ID
	}
	report, err := c.arcade.Progress(c.ctx, id)
	return Progress{report}, err
}

func printGoals(c *Call) (answer, error) {
	own, err := listGoals(c, nil)
	if err != nil {
		return answer{}, err
	}
	text := fmt.Sprintf("%s\n%d of %s reached.", own.Streak, own.Reached(), spec.Count(len(own.Goals), "goal"))
	if own.Next != nil {
		text += " Next: " + own.Next.Text + "."
	}
	goals, bests := heading("GAME", "GOAL", "MODE", "REACHED"), heading("GAME", "PERSONAL BEST", "VALUE")
	for _, goal := range own.Goals {
		goals.add(goal.Game, goal.Text, goal.Mode, map[bool]string{true: "yes", false: "-"}[goal.Reached])
	}
	for _, best := range own.Bests {
		bests.add(best.Game, best.Text, best.Shown)
	}
	return answer{text + "\n\n" + goals.or("This server's games have no goals.") + "\n" + bests.or("No personal bests yet."), own.Report}, nil
}
