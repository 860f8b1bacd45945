package convert

import (
	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/protocol"
)

// Goals returns a player's progress as a message.
func Goals(report progress.Report) *protocol.GoalList {
	streak := report.Streak
	list := &protocol.GoalList{StreakDays: uint32(streak.Days), LongestStreak: uint32(streak.Longest), PlayedToday: streak.Today, StreakNote: streak.String()}
	for _, each := range report.Goals {
		list.Goals = append(list.Goals, goal(each))
	}
	if report.Next != nil {
		list.Next = goal(*report.Next)
	}
	for _, best := range report.Bests {
		list.Bests = append(list.Bests, &protocol.PersonalBest{Game: best.Game, Name: best.Name, Text: best.Text, Value: uint32(best.Value), Shown: best.Shown})
	}
	return list
}

func goal(g progress.Goal) *protocol.Goal {
	return &protocol.Goal{Game: g.Game, Name: g.Name, Text: g.Text, Mode: g.Mode, Bots: string(g.Bots), Reached: g.Reached}
}

func gains(lines []progress.Line) (all []*protocol.Gain) {
	for _, line := range lines {
		all = append(all, &protocol.Gain{Kind: string(line.Kind), Text: line.Text})
	}
	return all
}
