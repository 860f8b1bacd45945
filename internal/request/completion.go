package request

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// Completions lists the words that may follow a slash in the chat, sorted, for Tab to complete.
func Completions(games []sim.Game, admin bool) (names []string) {
	for _, row := range visible(commands(games, Chat), admin) {
		name, _, _ := strings.Cut(row.Name, " ")
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
