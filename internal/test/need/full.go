package need

import "testing"

// A Cost is why a test is too slow for -short.
type Cost string

// The costs, in the words that end a short run.
const (
	Browser  Cost = "drive a browser"
	Desktop  Cost = "open a graphical terminal"
	Compiler Cost = "compile a program and run it"
	Rounds   Cost = "play many rounds for a statistic"
	Clock    Cost = "wait on the real clock"
)

// FullRun skips a test under -short.
func FullRun(t testing.TB, cost Cost) {
	t.Helper()
	if testing.Short() {
		skip(t, "tests that "+string(cost)+", which -short leaves out")
	}
}
