// Package command reads what follows `ssh HOST`, and answers the commands that
// need no screen, as text or JSON.
//
// It knows nothing of SSH channels or terminals: its text has bare newlines.
package command
