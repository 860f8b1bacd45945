package request

import (
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

func TestPracticeOpensTheTutorial(t *testing.T) {
	got, err := startOf("practice")
	if want := (room.Request{Options: spec.Options{Game: "tanks", Mode: "practice"}}); err != nil || *got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}
