// Package progress is what a player keeps from round to round apart from a rating: the goals
// that they have reached, their personal bests, their streak of days and the level of bots that
// their results have earned. It is pure, and knows nothing of where a record is stored.
package progress
