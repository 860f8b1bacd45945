package room

import (
	"hash/maphash"
	"regexp"
	"strconv"
	"strings"
)

// maxPublicNumber leaves names such as tanks-2026 to players.
const maxPublicNumber = 999

var (
	plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)
	matchName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}\.[0-9]{1,6}$`)
	// A challenge's name has more after its dot than a match's.
	challengeName = regexp.MustCompile(`^challenge\.[a-z0-9]{10}$`)
	soloName      = regexp.MustCompile(`^solo\.[0-9]{6}$`)
	soloSeed      = maphash.MakeSeed()
)

// IsName reports whether a room could have the name.
func IsName(name string) bool { return plainName.MatchString(name) || IsMatchName(name) }

// IsMatchName reports whether the name is that of a tournament's room, a challenge's or a solo run's, which nobody owns and nothing keeps.
func IsMatchName(name string) bool { return matchName.MatchString(name) || IsChallengeName(name) }

// ChallengePrefix starts the name of a challenge's room. The rest is random, and known only to its players.
const ChallengePrefix = "challenge."

// IsChallengeName reports whether the name is that of a challenge's room.
func IsChallengeName(name string) bool { return challengeName.MatchString(name) }

// SoloName names a person's room for a solo mode, so that strangers cannot tell which it is. An attempt
// gives the same name each time, since a cluster's host asks again once it has the lease of that name.
func SoloName(person int64, attempt int) string {
	const least, count = 100_000, 900_000 // no tournament has that many matches
	return "solo." + strconv.FormatUint(least+maphash.Comparable(soloSeed, [2]int64{person, int64(attempt)})%count, 10)
}

// IsSoloName reports whether the name is one that [SoloName] gives.
func IsSoloName(name string) bool { return soloName.MatchString(name) }

// PublicPrefix returns the prefix of a name such as the server gives out, or nothing.
func PublicPrefix(name string) string {
	prefix, number, _ := strings.Cut(name, "-")
	if n, err := strconv.Atoi(number); err != nil || n < 1 || n > maxPublicNumber || strconv.Itoa(n) != number {
		return ""
	}
	return prefix
}
