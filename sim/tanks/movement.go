package tanks

import "github.com/hovershell/hovershell/sim"

// This file is the whole movement rule. The browser has a copy, held to it by
// testdata/movement.json. Division rounds towards zero, and no value needs more
// than 53 bits.

// A body is the part of a tank that moves. All of it is in the tank's entity.
type body struct {
	at, velocity vector
	heading, aim int
	cooldown     int // ticks until it can boost
}

func (b *body) boosting() bool { return b.cooldown > boostCooldown-boostTime }

// advance moves a body by one tick. A boost with no course goes where the hull points.
func (b *body) advance(input *sim.Input, top int, g *grid) {
	b.cooldown = max(0, b.cooldown-1)
	if b.cooldown == 0 && input.Buttons&boostButton != 0 {
		b.cooldown = boostCooldown
	}
	course, speed, kept := b.heading, 0, glide
	if input.Move != (sim.Direction{}) {
		course, speed = angleOf(vectorOf(input.Move)), top
		b.heading = turnTowards(b.heading, course, hullTurn)
	}
	if b.boosting() {
		speed, kept = boostSpeed, boostGlide
	}
	if input.Aim != (sim.Direction{}) {
		b.aim = turnTowards(b.aim, angleOf(vectorOf(input.Aim)), turretTurn)
	}
	var wanted vector
	if speed != 0 {
		wanted = polar(course, speed)
	}
	b.velocity.x = wanted.x + (b.velocity.x-wanted.x)*kept/100
	b.velocity.y = wanted.y + (b.velocity.y-wanted.y)*kept/100

	for b.velocity.x != 0 && g.blocks(b.at.x+b.velocity.x, b.at.y) {
		b.velocity.x /= 2
	}
	b.at.x += b.velocity.x
	for b.velocity.y != 0 && g.blocks(b.at.x, b.at.y+b.velocity.y) {
		b.velocity.y /= 2
	}
	b.at.y += b.velocity.y

	if (wanted.x == 0) != (wanted.y == 0) && b.velocity == (vector{}) {
		b.slip(wanted, g)
	}
}

// slip eases a body that has stopped against a corner sideways round it, so
// that doorways need no precision.
func (b *body) slip(wanted vector, g *grid) {
	sideX, sideY := min(1, abs(wanted.y)), min(1, abs(wanted.x))
	for _, offset := range [...]int{pixel, -pixel, 2 * pixel, -2 * pixel} {
		if g.blocks(b.at.x+wanted.x+sideX*offset, b.at.y+wanted.y+sideY*offset) {
			continue
		}
		step := slipSpeed * offset / abs(offset)
		if x, y := b.at.x+sideX*step, b.at.y+sideY*step; !g.blocks(x, y) {
			b.at = vector{x, y}
		}
		return
	}
}

// blocks reports whether a hull centred on x, y overlaps a wall, cover or the edge.
func (g *grid) blocks(x, y int) bool {
	left, top, right, bottom := x-hullHalf, y-hullHalf, x+hullHalf-1, y+hullHalf-1
	if left < 0 || top < 0 || right >= g.columns*tile || bottom >= g.rows*tile {
		return true
	}
	for row := top / tile; row <= bottom/tile; row++ {
		for column := left / tile; column <= right/tile; column++ {
			if g.tiles[row*g.columns+column] != floorTile {
				return true
			}
		}
	}
	return false
}

// angleOf approximates the arctangent to a quarter of a degree.
func angleOf(v vector) int {
	short, long := min(abs(v.x), abs(v.y)), max(abs(v.x), abs(v.y))
	if long == 0 {
		return 0
	}
	ratio := short * 1024 / long
	angle := ratio * (512*1024 + 178*(1024-ratio)) / (1024 * 1024)
	if abs(v.y) > abs(v.x) {
		angle = fullTurn/4 - angle
	}
	if v.x < 0 {
		angle = fullTurn/2 - angle
	}
	if v.y < 0 {
		angle = -angle
	}
	return angle & (fullTurn - 1)
}

func polar(angle, length int) vector {
	return vector{sine(angle+fullTurn/4, length), sine(angle, length)}
}

// sine is Bhaskara's approximation, times length.
func sine(angle, length int) int {
	const half = fullTurn / 2
	if angle&half != 0 {
		length = -length
	}
	angle &= half - 1
	arc := int64(angle * (half - angle))
	return int(int64(length) * 4 * arc / (5*half*half/4 - arc))
}

func turnTowards(from, to, limit int) int {
	return (from + max(-limit, min(limit, turnBetween(from, to)))) & (fullTurn - 1)
}

// turnBetween is the shorter turn, with clockwise positive.
func turnBetween(from, to int) int {
	return (to-from+fullTurn/2)&(fullTurn-1) - fullTurn/2
}
