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

// withoutSentenceEnd takes off the punctuation that comes along when a command is copied from a sentence.
func withoutSentenceEnd(words []string) []string {
	last := len(words) - 1
	bare := strings.TrimRightFunc(words[last], func(r rune) bool { return r != '-' && unicode.IsPunct(r) || r == '>' || r == '`' })
	if bare == "" {
		return words
	}
	return append(slices.Clone(words[:last]), bare)
}
