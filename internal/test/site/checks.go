package site

import (
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Heard consumes a visit's events, and reports whether one holds the text.
func Heard(v *arcade.Visit, text string) bool {
	events, _, _ := v.Poll(nil)
	return slices.ContainsFunc(events, func(e room.Event) bool { return strings.Contains(e.Text, text) })
}

// Must ends the test at an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Refused ends the test unless err has the code and says the words.
func Refused(t *testing.T, err error, code, says string) {
	t.Helper()
	if refusal.Code(err) != code || !strings.Contains(err.Error(), says) {
		t.Fatalf("got %v (%s), want %s saying %q", err, refusal.Code(err), code, says)
	}
}

// Want ends the test unless two values are equal.
func Want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

// Err returns the error of a call with two results.
func Err[T any](_ T, err error) error { return err }
