package tanks

import "github.com/hovershell/hovershell/sim"

// Units. Times are in ticks, and speeds in length or angle a tick.
const (
	second     = 30
	pixel      = sim.Pixel
	tilePixels = 2
	tile       = tilePixels * pixel
	fullTurn   = sim.FullTurn
)

// Movement, which the browser predicts with the same numbers.
const (
	hullHalf    = 352 // half the side of the square that walls stop
	topSpeed    = 88  // 10.3 pixels a second
	glide       = 78  // percent of the gap to the wanted velocity left after a tick
	slipSpeed   = 56  // sideways, round a corner that the hull has caught
	hullTurn    = 192 // half a turn in 0.36 s
	turretTurn  = 224 // half a turn in 0.3 s
	shoveRange  = 3 * pixel
	shoveThrust = 36 // speed gained a tick by tanks that overlap
)

// Fighting.
const (
	maxHealth   = 3
	hitRadius   = 7 * pixel / 4
	shellSpeed  = 232 // 27 pixels a second
	shellLife   = 5 * second / 3
	bounces     = 1
	reloadTime  = 3 * second / 4
	respawnTime = 2 * second
	shieldTime  = 3 * second / 2
)

// Pickups.
const (
	pickupRadius    = 5 * pixel / 2
	firstPickupTime = 5 * second
	pickupTime      = 15 * second // from being taken to coming back
	rapidTime       = 7 * second
	rapidReloadTime = second / 3
)

// Help for an aim that comes from keys.
const (
	assistCone = fullTurn / 8 // to either side of the key's direction
	assistLead = 35           // percent of the target's travel during the shell's flight
)

// Effects on the board.
const (
	flashTime = 4
	blastTime = 12
)

// A skill is how well a bot plays.
type skill struct {
	thinkTime  int // between decisions
	noticeTime int // before it sees a shell, or shoots at a tank that came into sight
	firePause  int // most idle time added to a reload
	aimError   int // largest angle to either side
	lead       int // percent, as assistLead
	dodge      int // percent of shells that it tries to avoid
	rest       int // percent of its strafing legs spent standing still
	standOff   int // distance at which it stops closing in
	pickupTrip int // furthest it goes for a pickup, in tiles
	mercy      int // more idle time for each kill by which it leads its target
	hides      bool
}

var (
	easySkill   = skill{thinkTime: 10, noticeTime: 20, firePause: 60, aimError: 230, rest: 60, standOff: 14 * pixel, pickupTrip: 3, mercy: 8}
	normalSkill = skill{thinkTime: 6, noticeTime: 12, firePause: 30, aimError: 130, lead: 40, dodge: 30, rest: 35, standOff: 14 * pixel, pickupTrip: 8, mercy: 6, hides: true}
	insaneSkill = skill{thinkTime: 2, noticeTime: 4, aimError: 20, lead: 80, dodge: 100, standOff: 13 * pixel, pickupTrip: 16, hides: true}
)

// How bots of any skill choose an enemy. The lengths count as nearer or further.
const (
	botRange   = 32 * pixel
	loyalty    = 6 * pixel  // for the one that it is already after
	crowding   = 10 * pixel // for each other bot that is after the same one
	camperLure = 80 * pixel // for one that has neither driven nor pressed fire for campTime
	leaderLure = 2 * pixel  // for each kill by which it leads the bot
	mostLead   = 5          // kills that count towards mercy and leaderLure
	memoryTime = second     // for which one that went out of sight is still expected
	campTime   = 4 * second
)
