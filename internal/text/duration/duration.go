// Package duration reads the lengths of time that people type, in flags,
// variables and SSH commands alike.
package duration

import (
	"fmt"
	"math"
	"regexp"
	"time"
)

var (
	longTerm   = regexp.MustCompile(`[0-9.]+[dw]`)
	hoursInOne = map[byte]time.Duration{'d': 24, 'w': 7 * 24}
)

// Parse is [time.ParseDuration] with two more units: d for 24 hours, and w for
// seven days.
func Parse(text string) (time.Duration, error) {
	length, err := time.ParseDuration(longTerm.ReplaceAllStringFunc(text, inNanoseconds))
	if err != nil {
		return 0, fmt.Errorf("%.32q is not a length of time such as 90s, 3m, 12h, 7d or 2w, up to 292 years", text)
	}
	return length, nil
}

// inNanoseconds leaves a bad term as it is, to be refused for its unit.
func inNanoseconds(term string) string {
	number, factor := term[:len(term)-1], hoursInOne[term[len(term)-1]]
	hours, err := time.ParseDuration(number + "h")
	if err != nil || hours > math.MaxInt64/factor {
		return term
	}
	return fmt.Sprintf("%dns", hours*factor)
}
