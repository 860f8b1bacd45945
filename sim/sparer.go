package sim

// A Sparer is a [Match] whose built-in bots can leave a newcomer alone, while they read the keys.
type Sparer interface {
	// Spare is called before each step, and before Bot is. Until the next call, those in the
	// bots' seats must neither go for the spared nor harm them. People still may.
	Spare(spared, bots BySeat[bool])
}
