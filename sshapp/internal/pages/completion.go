package pages

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/request"
)

// A completion is what Tab can make of the last word of a line.
type completion struct {
	// head is the line before that word.
	head  string
	words []string
	next  int
}

// take returns the line with the next of the words.
func (c *completion) take() string {
	word := c.words[c.next]
	c.next = (c.next + 1) % len(c.words)
	return c.head + word + " "
}

// complete finds the commands or names that begin with the last word of a line.
func (e *Env) complete(line string) completion {
	start := strings.LastIndexByte(line, ' ') + 1
	typed, isCommand := strings.CutPrefix(line, "/")
	if isCommand && start == 0 {
		commands := request.Completions(e.games(), e.Visit.Admin())
		return completion{head: "/", words: slices.DeleteFunc(commands, func(name string) bool { return !hasPrefixFold(name, typed) })}
	}
	if start == len(line) && !isCommand {
		return completion{}
	}
	begun, marked := strings.CutPrefix(line[start:], "@")
	found := completion{head: line[:start]}
	if marked && !isCommand { // a command takes the bare name
		found.head += "@"
	}
	own := e.Visit.Person().Name
	for _, name := range e.names() {
		if name != own && hasPrefixFold(name, begun) && !slices.Contains(found.words, name) {
			found.words = append(found.words, name)
		}
	}
	return found
}

// names lists whom the player may mean, the likeliest first.
func (e *Env) names() []string {
	names := e.Log.Speakers()
	if e.Panel != nil {
		for _, person := range e.Panel.People {
			names = append(names, person.Name)
		}
		names = slices.Concat(names, e.Panel.Knocking, e.Panel.KeptOut)
	}
	for _, person := range e.online {
		names = append(names, person.Name)
	}
	return names
}

func hasPrefixFold(text, prefix string) bool {
	return strings.HasPrefix(strings.ToLower(text), strings.ToLower(prefix))
}
