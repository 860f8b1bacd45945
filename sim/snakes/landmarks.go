package snakes

import "github.com/hovershell/hovershell/sim"

func landmarks(scene *sim.Scene) (apples []sim.Landmark) {
	for i, ink := range scene.Board.Pixels {
		if ink == appleInk {
			apples = append(apples, sim.Landmark{X: i % scene.Board.Width, Y: i / scene.Board.Width, Color: palette[appleInk]})
		}
	}
	return apples
}
