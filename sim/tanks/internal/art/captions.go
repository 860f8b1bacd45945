package art

import "github.com/hovershell/hovershell/sim"

var (
	pickupCaptions = map[string]sim.Caption{
		"repair":  {Text: "repair", Color: sim.Color{RGB: 0x5fff5f, ANSI: 10}},
		"rapid":   {Text: "rapid", Color: sim.Color{RGB: 0xc087ff, ANSI: 13}},
		"beam":    {Text: "beam", Color: sim.Color{RGB: 0x4de3ff, ANSI: 14}},
		"scatter": {Text: "scatter", Color: sim.Color{RGB: 0xffb347, ANSI: 11}},
		"mines":   {Text: "mines", Color: sim.Color{RGB: 0xff8787, ANSI: 9}},
	}
	baseNames = map[sim.Team]string{sim.Blue: "blue base", sim.Red: "red base"}
	flagNames = map[sim.Team]string{sim.Blue: "blue flag", sim.Red: "red flag"}
)

// Captions is the game's. Of two in one place the first goes under, so bases come before flags.
func Captions(captions []sim.Caption, scene *sim.Scene) []sim.Caption {
	const itemReach, carrierReach, baseReach = sim.Pixel, 7 * sim.Pixel / 4, 3 * sim.Pixel
	add := func(e *sim.Entity, reach int32, text string, color sim.Color) {
		if text != "" {
			captions = append(captions, sim.Caption{X: e.X, Y: e.Y, Reach: reach, Text: text, Color: color})
		}
	}
	for i := range scene.Entities {
		if e := &scene.Entities[i]; e.Kind == "base" && baseNames[e.Team] != "" {
			add(e, baseReach, baseNames[e.Team], sim.SeatColor(sim.Nobody, e.Team))
		}
	}
	for i := range scene.Entities {
		switch e := &scene.Entities[i]; e.Kind {
		case "repair", "rapid":
			add(e, itemReach, pickupCaptions[e.Kind].Text, pickupCaptions[e.Kind].Color)
		case "weapon":
			add(e, itemReach, pickupCaptions[e.Variant].Text, pickupCaptions[e.Variant].Color)
		case "flag":
			switch name := flagNames[e.Team]; {
			case name == "":
			case e.Variant == "home":
				add(e, baseReach, name, sim.SeatColor(sim.Nobody, e.Team))
			case e.Variant == "carried":
				add(e, carrierReach, "HAS FLAG", sim.Color{RGB: 0xffffff, ANSI: 15})
			default:
				add(e, itemReach, name, sim.SeatColor(sim.Nobody, e.Team))
			}
		}
	}
	return captions
}
