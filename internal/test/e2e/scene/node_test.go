package scene

import (
	"bytes"
	"os"
	"os/exec"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// runNode runs a script of tests from testdata, with input on its standard input.
func runNode(t *testing.T, script string, input []byte) {
	t.Helper()
	t.Parallel()
	// Go's test cache knows only the files that the test itself looks at.
	if _, err := os.Stat("testdata/" + script); err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), need.Program(t, "node"), "--experimental-detect-module", "testdata/"+script)
	node.Stdin = bytes.NewReader(input)
	output, err := node.CombinedOutput()
	t.Logf("%s", output)
	if err != nil {
		t.Fatal(err)
	}
}

func TestMovementEqualsTheServersVectors(t *testing.T) {
	vectors, err := os.ReadFile("../../../../sim/tanks/testdata/movement.json")
	if err != nil {
		t.Fatal(err)
	}
	runNode(t, "movement.test.js", vectors)
}

func TestPredictionOverASimulatedLink(t *testing.T) { runNode(t, "prediction.test.js", nil) }

func TestPacingOfStatesAndFrames(t *testing.T) { runNode(t, "pacing.test.js", nil) }

func TestTheWorldFollowsARecordedMatch(t *testing.T) {
	runNode(t, "world.test.js", packets(t, record(0, 0, 1350)))
}
