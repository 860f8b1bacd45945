package command

import (
	"math"
	"strconv"
	"time"
)

// Bans run to days and weeks, for which Go's durations have no unit.
var longUnits = map[byte]time.Duration{'d': 24 * time.Hour, 'w': 7 * 24 * time.Hour}

// duration returns an option's length of time, or zero if it was not given.
func (call Call) duration(option string) (time.Duration, error) {
	text := call.options[option]
	if text == "" {
		return 0, nil
	}
	length, err := time.ParseDuration(text)
	if unit, long := longUnits[text[len(text)-1]]; long {
		var count int64
		if count, err = strconv.ParseInt(text[:len(text)-1], 10, 64); count > 0 && count <= int64(math.MaxInt64/unit) {
			length = time.Duration(count) * unit
		}
	}
	if err != nil || length <= 0 {
		return 0, misuse("--%s takes a length of time such as 90s, 3m, 12h or 7d, not %.32q.", option, text)
	}
	return length, nil
}
