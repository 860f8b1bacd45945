package snakes

import "github.com/hovershell/hovershell/sim"

// goals are in the order in which they are suggested.
func goals() []sim.Goal {
	return []sim.Goal{
		{Name: "apples", Text: "Eat 5 apples in one round", Stat: sim.Points, AtLeast: 5},
		{Name: "race", Text: "Win a race", Mode: race.Name, Stat: sim.Wins},
		{Name: "battle", Text: "Be the last alive in a battle", Mode: battle.Name, Stat: sim.Wins},
		{Name: "trap", Text: "Make a rival crash into you", Mode: battle.Name, Stat: sim.Kills},
		{Name: "daily", Text: "Eat 15 apples in a daily run", Mode: daily.Name, Stat: sim.Points, AtLeast: 15},
		{Name: "insane", Text: "Win a race against an insane bot", Mode: race.Name, Stat: sim.Wins, Bots: sim.Insane},
	}
}

func bests() []sim.Best {
	return []sim.Best{
		{Name: "race", Text: "Fastest race won", Mode: race.Name, Stat: sim.WinSeconds},
		{Name: "battle", Text: "Most apples in a battle", Mode: battle.Name, Stat: sim.Points},
	}
}
