package sim

// A Scene is what a match looks like after a step.
type Scene struct {
	Board  Board
	Scores BySeat[Score]
	// Terrain and Entities are for a game that has a [View] of its own.
	// A scene with terrain reaches browsers and bots without its board.
	Terrain  Terrain
	Entities []Entity
	Labels   []Label
	Events   []Event
	// Sides is indexed by [Team], and is for a mode that has an Objective.
	Sides [3]Side
}

// A Side is how a team is doing, or everyone in a cooperative mode.
type Side struct {
	Points int
	// Status is a few words for all to see, such as "flag taken" or "wave 3".
	Status string
}

// Clear empties the scene and keeps its buffers.
func (s *Scene) Clear() {
	*s = Scene{Board: Board{Pixels: s.Board.Pixels[:0]}, Entities: s.Entities[:0], Labels: s.Labels[:0], Events: s.Events[:0]}
}

// A Score is how one player is doing.
type Score struct {
	// Points are shown beside the name. Most points wins, and a team's are
	// added up.
	Points int
	// Rank, where a game uses it, counts ahead of Points; higher is better.
	// A last-one-alive game puts the time survived here.
	Rank int
	// Alive means that the player has a piece in play, at board pixel X, Y.
	Alive bool
	X, Y  int
	// Health is shown as a gauge if MaxHealth is not zero.
	Health, MaxHealth int
	// Status is a few words for the player's own status line, such as "shield". Like
	// all of a scene it is sent to everyone: a secret needs a [Viewer].
	Status string
	// Meters are drawn on the player's own screen. One with no name is unused.
	Meters [2]Meter
}

// A Meter is a small gauge, such as the shots that are left.
type Meter struct {
	Name       string
	Value, Max int
}

// Terrain is the part of an arena that seldom changes.
type Terrain struct {
	Columns, Rows int
	// TileSize is the side of a tile, in board pixels.
	TileSize int
	// Tiles has one ASCII character a tile, row by row. The game says what
	// they mean.
	Tiles string
}

const (
	// Pixel is the length of one board pixel in an [Entity].
	Pixel = 256
	// FullTurn is 360 degrees in an [Entity]. Angles run clockwise from the right.
	FullTurn = 4096
)

// An Entity is a thing that moves or comes and goes. The game says what its
// kinds mean, and its fields from Value on.
type Entity struct {
	// ID stays the same from tick to tick, and is not used twice in a round.
	ID    uint32
	Kind  string
	Owner Seat
	// X and Y are its centre; VX and VY are its change in a tick.
	X, Y, VX, VY int32
	// Heading is where its body points, and Aim where its weapon does.
	Heading, Aim int32
	Value        int32
	Flags        uint32
	Timer        int32
	// Variant tells apart things of one kind.
	Variant  string
	Count    int32
	Cooldown int32
	// Team is the side of a thing that belongs to no one player.
	Team Team
}
