package room

// A Phase is a stage in the life of a round.
type Phase string

// The phases, in order. A room with bots waits only while it is a named one with no
// player, a tournament's, or paused.
const (
	Waiting   Phase = "waiting"
	Countdown Phase = "countdown"
	Playing   Phase = "playing"
	Results   Phase = "results"
)

// Next is what follows the results or the waiting.
type Next string

const (
	// AnotherRound starts when the results have been shown.
	AnotherRound Next = "round"
	// MoreWaiting lasts until the room is full, or all in it are ready.
	MoreWaiting Next = "waiting"
	// Resume follows a pause that a lone player has asked for.
	Resume Next = "resume"
	// Shutdown means that the server starts no more rounds.
	Shutdown Next = "shutdown"
)
