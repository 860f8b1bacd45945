package command

import (
	"time"

	"github.com/hovershell/hovershell/internal/text/duration"
)

// duration returns an option's length of time, or zero if it was not given.
func (call Call) duration(option string) (time.Duration, error) {
	text := call.options[option]
	if text == "" {
		return 0, nil
	}
	length, err := duration.Parse(text)
	if err != nil || length <= 0 {
		return 0, misuse("--%s takes a length of time such as 90s, 3m, 12h or 7d, not %.32q.", option, text)
	}
	return length, nil
}
