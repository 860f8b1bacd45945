// Package limits holds the budgets that requests draw on, and counts what
// players and addresses have used.
//
// It knows nothing of what a request does, of names, or of how a visitor is
// connected. Its errors are refusals that name the limit.
package limits
