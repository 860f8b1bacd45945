package request

import "regexp"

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
