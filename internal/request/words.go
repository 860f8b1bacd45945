package request

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var wordPattern = regexp.MustCompile(`"([^"]*)"(?:\s|$)|'([^']*)'(?:\s|$)|(\S+)`)

// split cuts a command line into words. The player's own shell has already
// taken one layer of quotes off, so a shell's rules would trip over "it's".
// Here quotes count only around whole words.
func split(line string) []string {
	var words []string
	for _, match := range wordPattern.FindAllStringSubmatch(line, -1) {
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}

// breaksBefore counts the line breaks before each of a command line's words.
func breaksBefore(line string) (breaks []int) {
	last := 0
	for _, at := range wordPattern.FindAllStringIndex(line, -1) {
		breaks = append(breaks, strings.Count(line[last:at[0]], "\n"))
		last = at[0] + len(strings.TrimRightFunc(line[at[0]:at[1]], unicode.IsSpace))
	}
	return breaks
}

// withoutSentenceEnd takes off the punctuation that comes along when a command is copied from a sentence.
func withoutSentenceEnd(words []string) []string {
	last := len(words) - 1
	bare := strings.TrimRightFunc(words[last], func(r rune) bool { return r != '-' && unicode.IsPunct(r) || r == '>' || r == '`' })
	if bare == "" {
		return words
	}
	return append(slices.Clone(words[:last]), bare)
}
