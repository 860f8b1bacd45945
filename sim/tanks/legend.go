package tanks

import "github.com/hovershell/hovershell/sim"

// legend paints each piece as the board does, so that the two cannot differ.
func legend() []sim.Piece {
	type entity = sim.Entity
	flag := entity{Kind: flagKind, Team: sim.Red}
	drone := func(variant, text string) sim.Piece {
		return piece(variant, text, "survival", entity{Kind: droneKind, Variant: variant})
	}
	weapon := func(variant, text string) sim.Piece {
		return piece(variant, text, "", entity{Kind: weaponKind, Variant: variant})
	}
	target := func(variant, text string) sim.Piece {
		return piece(variant, text, trialMode, entity{Kind: targetKind, Variant: variant})
	}
	return []sim.Piece{
		piece("tank", "three hits kill it", "", entity{Kind: tankKind, Owner: 1}),
		piece("shell", "in its owner's colour", "", entity{Kind: shellKind, Owner: 1}),
		tilePiece("wall", "shells bounce off it once", wallTile),
		tilePiece("cover", "crumbles when shot", '3'),
		piece("repair", "gives full health", "", entity{Kind: repairKind}),
		piece("rapid fire", "a quicker reload", "", entity{Kind: rapidKind}),
		weapon(beamVariant, "warns, then pierces"),
		weapon(scatterVariant, "pellets, for close up"),
		weapon(minesVariant, "firing lays one"),
		piece("laid mine", "keep away, or shoot it", "", entity{Kind: mineKind, Owner: 2}),
		piece("flag", "take theirs to your base", "ctf", flag),
		piece("base", "where a flag belongs", "ctf", entity{Kind: baseKind, Team: sim.Blue}),
		piece("arrival", "a drone is about to appear", "survival", entity{Kind: arrivalKind}),
		drone(rammerVariant, "blows up on contact"),
		drone(gunnerVariant, "fires shells"),
		drone(sniperVariant, "fires a beam"),
		drone(heavyVariant, "tough, and fires pellets"),
		target(ramVariant, "drive into it"),
		target(shootVariant, "any shell breaks it"),
		target(bounceVariant, "only after a bounce"),
		piece("mark", "aim here for that bounce", trialMode, entity{Kind: markerKind, Variant: aimVariant}),
	}
}

func piece(name, text, mode string, e sim.Entity) sim.Piece {
	side := 3
	switch {
	case e.Kind == baseKind:
		side = len(baseSprite)
	case e.Kind == targetKind:
		side = len(targetSprites[e.Variant])
	case e.Variant == heavyVariant:
		side = len(droneSprites[heavyVariant])
	}
	p := sim.Piece{Name: name, Text: text, Mode: mode}
	p.Picture.Reset(max(side, 5), side, soloPalette)
	e.X, e.Y = int32(p.Picture.Width*pixel/2), int32(side*pixel/2)
	brush{&p.Picture, tilePixels}.scene(&sim.Scene{Entities: []sim.Entity{e}})
	return p
}

func tilePiece(name, text string, kind byte) sim.Piece {
	p := sim.Piece{Name: name, Text: text}
	p.Picture.Reset(2*tilePixels, tilePixels, soloPalette)
	for column := range 2 {
		brush{&p.Picture, tilePixels}.tile(cell{column, 0}, kind, false)
	}
	return p
}
