package duration_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/text/duration"
)

const day = 24 * time.Hour

func TestLengths(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "0d": 0, "90s": 90 * time.Second, "2160h": 90 * day, "90d": 90 * day, "+007d": 7 * day, "2w": 14 * day,
		"1.5d": 36 * time.Hour, "1w2d3h": 9*day + 3*time.Hour, "-1d12h": -36 * time.Hour, "106751d": 106751 * day,
	} {
		if got, err := duration.Parse(text); got != want || err != nil {
			t.Errorf("%q is %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestWhatIsNoLengthIsQuoted(t *testing.T) {
	for _, text := range []string{"", "7", "d", ".d", "7 d", "7days", "1ds", "1.2.3d", "1d-1h", "1y", "106752d", "99999999999w", "15000w15000w"} {
		if got, err := duration.Parse(text); err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("%q is not", text)) {
			t.Errorf("%q is %v (%v)", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"0", "1h30m", "-1.5µs", "90d", "1w.5d", "15251w", "1dd"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := duration.Parse(text)
		if want, refused := time.ParseDuration(text); refused == nil && (err != nil || got != want) {
			t.Fatalf("%q is %v (%v), and to Go %v", text, got, err, want)
		}
		if err != nil {
			return
		}
		inHours, err := time.ParseDuration(strings.NewReplacer("d", "h", "w", "h").Replace(text))
		if err != nil || got.Abs() < inHours.Abs() || got.Abs()/(7*24) > inHours.Abs() || (got < 0) != (inHours < 0) {
			t.Fatalf("%q is %v, and with hours for its long units %v (%v)", text, got, inHours, err)
		}
	})
}
