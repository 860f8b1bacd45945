package preview

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	escapedAmpersand = regexp.MustCompile(`(?i)&(amp(;|%3B))+`)
	escapedQuote     = regexp.MustCompile(`&(quot|gt);\W*$`)
	sentenceEnd      = regexp.MustCompile(`[^\pL\pN-]+$`)
	// lastMark is one character that may be the sentence's, or a name's own.
	lastMark = regexp.MustCompile(`(.)[\pP\s>]$`)
)

// A link is the query of an address.
type link struct{ url.Values }

// parseLink reads a query as the page does: with &amp; for &, and whatever a sentence has put after it.
func parseLink(query string) link {
	query = escapedAmpersand.ReplaceAllString(escapedQuote.ReplaceAllString(query, ""), "&")
	values, _ := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B")) // it keeps the pairs that are sound
	return link{values}
}

// word returns a value that is the name of anything but a player.
func (l link) word(key string) string {
	return strings.ToLower(sentenceEnd.ReplaceAllString(l.Get(key), ""))
}
