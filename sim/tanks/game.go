package tanks

import (
	_ "embed" // for the maps
	"time"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks/internal/art"
)

var (
	//go:embed maps/crossfire.txt
	crossfire string
	//go:embed maps/citadel.txt
	citadel string
	//go:embed maps/canyon.txt
	canyon string
	//go:embed maps/quarry.txt
	quarry string
	//go:embed maps/bastions.txt
	bastions string
	//go:embed maps/outpost.txt
	outpost string
)

const ctfMode, survivalMode, trialMode, practiceMode = "ctf", "survival", "trial", "practice"

// boostButton is the one after [sim.Fire] and [sim.Assist].
const boostButton sim.Buttons = 4

var sprites = art.New()

// Game describes tanks. Its New panics on a map that its CheckMap refuses.
func Game() sim.Game {
	return sim.Game{
		Name:      "tanks",
		Summary:   "Hovertanks with bouncing shells",
		TickRate:  second,
		Seats:     sim.MaxSeats,
		FillTo:    4,
		RoundTime: 3 * time.Minute,
		Modes: []sim.Mode{
			{Name: "ffa", Goal: "Three hits kill. Most kills wins."},
			{Name: "teams", Goal: "Blue against red. Most kills wins.", Teams: true},
			{Name: ctfMode, Goal: "Bring their flag to yours. Most captures wins.", Teams: true, Objective: "captures"},
			{
				Name: survivalMode, Goal: "Outlast the waves together. A new board every day.",
				Cooperative: true, Objective: "points", Daily: true, Seats: 4, RoundTime: 10 * time.Minute,
			},
			{
				Name: trialMode, Goal: "Ram, shoot or bounce every target, against the clock.", Cooperative: true, Closed: true, Objective: "targets",
				Records: true, Timed: true, Seats: 1, RoundTime: trialSeconds * time.Second, Countdown: 2 * time.Second,
			},
			{
				Name: practiceMode, Goal: "Learn to play in two minutes, with no enemies.", Cooperative: true, Objective: "lessons",
				Tutorial: true, Seats: 1, RoundTime: 30 * time.Minute,
			},
		},
		Maps: []sim.Map{
			{Name: "crossfire", Text: crossfire},
			{Name: "citadel", Text: citadel},
			{Name: "canyon", Text: canyon},
			{Name: "quarry", Text: quarry},
			{Name: "bastions", Text: bastions},
			{Name: "outpost", Text: outpost},
		},
		CheckMap:  checkMap,
		Unsuited:  unsuited,
		Medals:    medals,
		Controls:  controls(),
		Legend:    legend(),
		Landmarks: landmarks,
		Goals:     goals(),
		Bests:     bests(),
		Detail:    paintDetail,
		Repaint:   repaint,
		Captions:  art.Captions,
		Art:       sprites,
		View:      browserView,
		New:       func(settings sim.Settings) sim.Match { return newMatch(settings) },
	}
}

func controls() []sim.Control {
	drive := func(name, label, key string, x, y int16) sim.Control {
		return sim.Control{Name: name, Label: label, Keys: []string{key}, Kind: sim.Drive, Direction: sim.Direction{X: x, Y: y}}
	}
	aim := func(key string, x, y int16) sim.Control {
		return sim.Control{Name: "aim " + key, Label: "aim", Keys: []string{key}, Kind: sim.Aim, Direction: sim.Direction{X: x, Y: y}}
	}
	return []sim.Control{
		drive("drive up", "drive", "w", 0, -1),
		drive("drive left", "drive", "a", -1, 0),
		drive("drive down", "drive", "s", 0, 1),
		drive("drive right", "drive", "d", 1, 0),
		drive("drive up-left", "diagonal", "q", -1, -1),
		drive("drive up-right", "diagonal", "e", 1, -1),
		drive("drive down-left", "diagonal", "z", -1, 1),
		drive("drive down-right", "diagonal", "c", 1, 1),
		drive("stop", "stop", "x", 0, 0),
		aim("up", 0, -1),
		aim("left", -1, 0),
		aim("down", 0, 1),
		aim("right", 1, 0),
		{Name: "fire", Label: "fire", Keys: []string{"space"}, Kind: sim.Press, Button: sim.Fire},
		{Name: "boost", Label: "boost", Keys: []string{"b"}, Kind: sim.Press, Button: boostButton},
		{Name: "autofire", Label: "autofire", Keys: []string{"f"}, Kind: sim.Toggle, Button: sim.Fire},
	}
}
