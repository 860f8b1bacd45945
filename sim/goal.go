package sim

// MaxGoals is the most goals that a game may declare, and the most personal bests.
const MaxGoals = 64

// A Goal is something for a player to do once, within one round, that teaches the game.
// The server notes who has reached it. A match never learns that, so it changes no rule.
type Goal struct {
	// Name is one lower-case word. It is stored with each player, so keep it between releases.
	Name string
	// Text says what to do, in up to 44 characters, such as "Kill with a bounced shell".
	Text string
	// Mode is the only one in which it can be reached, or empty.
	Mode string
	// The goal is reached when Stat comes to AtLeast. Zero there means 1.
	Stat    Stat
	AtLeast int
	// With and Bounced narrow [Kills] to those with such a [Cause].
	With    string
	Bounced bool
	// Bots asks for built-in rivals of this level or a higher one, in a round
	// of the usual length with the game's own options at their defaults.
	Bots Level
}

// A Best is a personal best: the most that a player has made of a [Stat] in one round, or
// the least for [WinSeconds]. A round counts unless it has more time than is usual, or
// one of the game's own options is changed.
type Best struct {
	// Name is one lower-case word, as for a [Goal].
	Name string
	// Text names it in up to 30 characters, such as "Most kills in a round".
	Text string
	// Mode is the only one that counts, or empty.
	Mode string
	Stat Stat
}

// A Stat is a number about one player's round. Any value but those below is the name of
// one of the game's own figures, and stands for the whole number that its [Figure] begins with.
type Stat string

// The stats that every game has.
const (
	Points Stat = "points"
	Kills  Stat = "kills"
	// KillStreak is the most kills without a death between them.
	KillStreak Stat = "kill streak"
	// Wins is 1 for a winner.
	Wins Stat = "wins"
	// WinSeconds is how long a winner took, if the match was Over before its time.
	WinSeconds Stat = "win seconds"
	// Finishes is 1 for a player who is Alive when the match is Over.
	Finishes Stat = "finishes"
	// MedalWon is the run's [Medal].
	MedalWon Stat = "medal won"
)

// IsFigure reports whether the game itself has to report the stat.
func (s Stat) IsFigure() bool {
	switch s {
	case Points, Kills, KillStreak, Wins, WinSeconds, Finishes, MedalWon:
		return false
	}
	return true
}

// Strength counts the levels from 1, weakest first. It is 0 for anything else.
func (l Level) Strength() int {
	switch l {
	case Easy:
		return 1
	case Normal:
		return 2
	case Insane:
		return 3
	}
	return 0
}
