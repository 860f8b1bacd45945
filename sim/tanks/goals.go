package tanks

import "github.com/hovershell/hovershell/sim"

// goals are in the order in which they are suggested.
func goals() []sim.Goal {
	return []sim.Goal{
		{Name: "practice", Text: "Finish the practice", Mode: practiceMode, Stat: sim.Finishes},
		{Name: "kill", Text: "Destroy a tank", Stat: sim.Kills},
		{Name: "bounce", Text: "Kill with a shot that bounced off a wall", Stat: sim.Kills, Bounced: true},
		{Name: "win", Text: "Win a free-for-all", Mode: "ffa", Stat: sim.Wins},
		{Name: "bronze", Text: "Win a bronze medal in a trial", Mode: trialMode, Stat: sim.MedalWon, AtLeast: int(sim.Bronze)},
		{Name: "beam", Text: "Pick up the beam, and kill with it", Stat: sim.Kills, With: beamGun.cause.With},
		{Name: "scatter", Text: "Get close, and kill with the scatter shot", Stat: sim.Kills, With: scatterGun.cause.With},
		{Name: "mine", Text: "Lay a mine that kills", Stat: sim.Kills, With: mineBlast.cause.With},
		{Name: "streak", Text: "Make 3 kills without dying", Stat: sim.KillStreak, AtLeast: 3},
		{Name: "normal", Text: "Win a free-for-all against normal bots", Mode: "ffa", Stat: sim.Wins, Bots: sim.Normal},
		{Name: "teams", Text: "Win with a team", Mode: "teams", Stat: sim.Wins},
		{Name: "capture", Text: "Capture a flag", Mode: ctfMode, Stat: "captures"},
		{Name: "silver", Text: "Win a silver medal in a trial", Mode: trialMode, Stat: sim.MedalWon, AtLeast: int(sim.Silver)},
		{Name: "waves", Text: "Survive until wave 5", Mode: survivalMode, Stat: "wave", AtLeast: 5},
		{Name: "gold", Text: "Win a gold medal in a trial", Mode: trialMode, Stat: sim.MedalWon, AtLeast: int(sim.Gold)},
		{Name: "insane", Text: "Win a free-for-all against insane bots", Mode: "ffa", Stat: sim.Wins, Bots: sim.Insane},
	}
}

func bests() []sim.Best {
	return []sim.Best{
		{Name: "kills", Text: "Most kills in a round", Stat: sim.Kills},
		{Name: "streak", Text: "Most kills in one life", Stat: sim.KillStreak},
		{Name: "captures", Text: "Most captures in a round", Mode: ctfMode, Stat: "captures"},
	}
}
