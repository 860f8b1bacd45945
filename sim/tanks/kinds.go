package tanks

// The kinds of entity. docs/tanks.md says what their fields mean.
const (
	tankKind    = "tank"
	droneKind   = "drone"
	arrivalKind = "arrival"
	shellKind   = "shell"
	beamKind    = "beam"
	mineKind    = "mine"
	repairKind  = "repair"
	rapidKind   = "rapid"
	weaponKind  = "weapon"
	baseKind    = "base"
	flagKind    = "flag"

	targetKind = "target"
	markerKind = "marker"
)

// The variants of a target, and of a marker.
const (
	ramVariant    = "ram"
	shootVariant  = "shoot"
	bounceVariant = "bounce"

	aimVariant  = "aim"
	nextVariant = "next"
)

// The variants of a weapon pickup, and of the tank that has taken it.
const (
	beamVariant    = "beam"
	scatterVariant = "scatter"
	minesVariant   = "mines"
)

// The variants of a drone.
const (
	rammerVariant = "rammer"
	gunnerVariant = "gunner"
	sniperVariant = "sniper"
	heavyVariant  = "heavy"
)

// The flags of a tank's or a drone's entity.
const (
	shieldFlag = 1 << iota
	rapidFlag
	hitFlag
	assistFlag
	boostFlag
	carrierFlag
	chargeFlag
)
