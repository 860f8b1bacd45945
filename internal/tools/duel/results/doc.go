// Package results has what a duel sets out to play, the rounds that it has played, and the table
// that they add up to. It keeps them in a log, and writes them as text, JSON and CSV.
//
// It knows nothing of how a round is played.
package results
