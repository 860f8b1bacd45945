package sim

// A Figure says something about how a player played, for the results.
type Figure struct {
	// Name is a word or two in lower case, such as "accuracy".
	Name string `json:"Name"`
	// Value is ready to show, such as "42%".
	Value string `json:"Value"`
}

// A Reporter is a [Match] that has figures of its own. The server adds what
// follows from kills alone: the best streak and the nemesis.
type Reporter interface {
	// Figures is called for a seated player, when they leave or the round ends.
	Figures(seat Seat) []Figure
}
