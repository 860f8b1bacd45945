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
	carrySpeed  = 66  // with a flag
	glide       = 78  // percent of the gap to the wanted velocity left after a tick
	slipSpeed   = 56  // sideways, round a corner that the hull has caught
	hullTurn    = 192 // half a turn in 0.36 s
	turretTurn  = 224 // half a turn in 0.3 s
	shoveRange  = 3 * pixel
	shoveThrust = 36 // speed gained a tick by tanks that overlap

	boostSpeed    = 208 // 24 pixels a second
	boostGlide    = 40  // as glide
	boostTime     = 9
	boostCooldown = 3 * second // from the start of one to the start of the next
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

// The weapons. Every life starts with the cannon, and pickups offer the arsenal in turn.
var (
	cannon = weapon{cause: sim.Cause{With: "shell"}, reload: reloadTime, damage: 1, shells: 1, life: shellLife, bounces: bounces}

	beamGun    = weapon{variant: beamVariant, cause: sim.Cause{With: "beam"}, ammo: 4, reload: 11, damage: 2, warning: 12}
	scatterGun = weapon{
		variant: scatterVariant, cause: sim.Cause{With: "scatter shot"}, ammo: 5, reload: 31, damage: 1,
		shells: 3, spread: fullTurn / 16, life: 13,
	}
	mineLayer = weapon{
		variant: minesVariant, cause: cannon.cause, ammo: 3, reload: reloadTime, damage: 1,
		shells: 1, life: shellLife, bounces: bounces, laysMines: true,
	}
	mineBlast = weapon{cause: sim.Cause{With: "mine"}, damage: 2}

	arsenal = [...]*weapon{&beamGun, &scatterGun, &mineLayer}
)

// Beams and mines.
const (
	beamReach   = 9 * pixel / 4 // from its line to the centre of a tank that it hits
	mineArmTime = 2 * second / 3
	mineLife    = 25 * second
	mineSize    = 5 * pixel / 4 // within which a shell sets it off
	mineTrigger = 3 * pixel
	mineReach   = 4 * pixel
	mineSpacing = 4 * pixel
)

// Capture the flag.
const (
	ctfRespawnTime = 4 * second
	flagReturnTime = 10 * second
	capturePoints  = 3 // for the carrier, where a kill is 1
)

// Survival. A wave's size is in its drones' points.
const (
	restTime        = 3 * second
	firstWaveSize   = 2
	waveGrowth      = 2
	wavePerPlayer   = 70 // percent more for each player after the first
	firstWaveStream = 100
	mostDrones      = 12
	arrivalTime     = second // for which the place is marked
	firstArrivalGap = 2 * second
	arrivalGapStep  = 3 // less with each wave
	leastArrivalGap = second / 2
	gateRoom        = 18 * pixel // from every player
	droneThinkTime  = 5
	droneNoticeTime = 2 * second / 3
)

var models = [...]droneModel{
	{variant: rammerVariant, firstWave: 1, points: 1, health: 1, speed: 56, reach: shoveRange + pixel/4, weapon: weapon{
		cause: sim.Cause{With: "ram", By: rammerVariant}, damage: 1,
	}},
	{variant: gunnerVariant, firstWave: 2, points: 2, health: 2, speed: 52, reach: 18 * pixel, weapon: weapon{
		cause: sim.Cause{With: "shell", By: gunnerVariant}, reload: 2 * second, damage: 1, shells: 1, life: second,
	}},
	{variant: sniperVariant, firstWave: 4, points: 3, health: 1, speed: 44, reach: 30 * pixel, weapon: weapon{
		cause: sim.Cause{With: "beam", By: sniperVariant}, reload: 2 * second, damage: 1, warning: second,
	}},
	{variant: heavyVariant, firstWave: 6, points: 5, health: 5, speed: 36, reach: 12 * pixel, weapon: weapon{
		cause: sim.Cause{With: "scatter shot", By: heavyVariant}, reload: 2 * second, damage: 1, shells: 3, spread: fullTurn / 14, life: 15,
	}},
}

// Courses.
const (
	trialSeconds = 180
	ringReach    = 3 * pixel
	ringBurst    = 2 * pixel
	bankRange    = 26 * pixel // the longest bounced shot that is marked, and that the assist finds
	closeWall    = 3 * pixel
	bankMargin   = pixel / 3
)

// The targets. A map's course has the first three, and the rest are for the practice.
var (
	ringModel   = droneModel{variant: ramVariant, points: 1}
	targetModel = droneModel{variant: shootVariant, points: 1, health: 1}

	ramTarget    = targetRule{droneModel: ringModel, label: "ram", ring: true}
	shootTarget  = targetRule{droneModel: targetModel, label: "shoot"}
	bounceTarget = targetRule{droneModel: droneModel{variant: bounceVariant, points: 1, health: 1}, label: "bounce", bounced: true}

	aimedTarget   = targetRule{droneModel: targetModel, label: "aim", aimed: true}
	boostTarget   = targetRule{droneModel: ringModel, label: "boost", ring: true, boosted: true}
	beamTarget    = targetRule{droneModel: targetModel, label: "beam", only: &beamGun}
	scatterTarget = targetRule{droneModel: droneModel{variant: shootVariant, health: 3}, label: "scatter", only: &scatterGun}
	mineTarget    = targetRule{droneModel: droneModel{variant: rammerVariant, health: 1, speed: 40}, label: "mine", only: &mineBlast}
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
	assistCone  = fullTurn / 8 // to either side of an aim
	arrowCone   = fullTurn / 4 // the same, for a single arrow
	assistHold  = fullTurn / 3 // the same, for the enemy that it is already on
	assistLead  = 22           // percent of the target's travel during the shell's flight
	stickLead   = 5            // the same, for an aim that no keys could give
	assistPrice = 23           // percent more reload after a shot that it aimed
	parkTime    = 3 * second   // with no driving and no new key, after which it stops, and any gun is half as fast
)

// Making up for lag.
const (
	lagCone = fullTurn / 8 // to either side of a shot, in which its target is looked for
	lagLead = 35           // percent, as assistLead, by which a player is taken to have led it

	lagConeGrowth = fullTurn / 24 // added to arrowCone for each tick
)

// How long events and a fired beam are listed, and how large a wreck's explosion is.
const (
	hitLife       = second / 2
	explosionLife = 12
	collectedLife = second
	newsLife      = 5 * second / 2
	beamGlow      = 6
	wreckSize     = 3 * pixel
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
	boosts     bool // for a flag, or out of a beam
	jinks      bool // it boosts away from shells too
}

var (
	easySkill   = skill{thinkTime: 10, noticeTime: 20, firePause: 60, aimError: 230, rest: 60, standOff: 14 * pixel, pickupTrip: 3, mercy: 8}
	normalSkill = skill{thinkTime: 6, noticeTime: 12, firePause: 42, aimError: 130, lead: 40, dodge: 30, rest: 35, standOff: 14 * pixel, pickupTrip: 8, mercy: 6, hides: true, boosts: true}
	insaneSkill = skill{thinkTime: 2, noticeTime: 4, aimError: 20, lead: 80, dodge: 100, standOff: 13 * pixel, pickupTrip: 16, hides: true, boosts: true, jinks: true}
)

// How bots of any skill choose an enemy. The lengths count as nearer or further.
const (
	botRange    = 32 * pixel
	loyalty     = 6 * pixel  // for the one that it is already after
	crowding    = 10 * pixel // for each other bot that is after the same one
	camperLure  = 80 * pixel // for one that has neither driven nor pressed fire for campTime
	leaderLure  = 2 * pixel  // for each kill by which it leads the bot
	mostLead    = 5          // kills that count towards mercy and leaderLure
	memoryTime  = second     // for which one that went out of sight is still expected
	campTime    = 4 * second
	carrierLure = 40 * pixel // for one that has a flag
)

// What else bots of any skill go by.
const (
	lateDodge   = 5          // ticks to a hit, below which only a boost gets clear
	sweepRange  = 12 * pixel // within which it shoots at mines
	guardRange  = 9 * pixel  // from the base or the carrier that it guards
	rescueRange = 14 * pixel // within which it leaves its post for a flag
	postTime    = 15 * second
)
