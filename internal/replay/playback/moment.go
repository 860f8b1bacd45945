package playback

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var momentForm = regexp.MustCompile(`^(\d{1,5}:)?\d{1,6}(\.\d{1,3})?$`)

// ParseMoment reads a time from the start of a replay, such as 1:23, 83.5 or 1m23s. Empty is the start.
func ParseMoment(text string) (time.Duration, error) {
	spelled := text
	if text == "" || momentForm.MatchString(text) {
		spelled = "0" + strings.Replace(text, ":", "m", 1) + "s"
	}
	at, err := time.ParseDuration(spelled)
	if err != nil || at < 0 {
		return 0, fmt.Errorf("a moment is a time from the start, such as 1:23, and not %.32q", text)
	}
	return at, nil
}

// Clock writes a moment, to the second.
func Clock(at time.Duration) string {
	return fmt.Sprintf("%d:%02d", at/time.Minute, at%time.Minute/time.Second)
}
