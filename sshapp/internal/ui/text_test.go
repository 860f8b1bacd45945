package ui

import (
	"slices"
	"strings"
	"testing"
)

func TestATextScrollsNoFurtherThanItsEnds(t *testing.T) {
	text := NewText(func(int) string { return "a\nb\nc\nd" })
	for _, step := range [][2]string{{"up", "a b"}, {"down", "b c"}, {"j", "c d"}, {"down", "c d"}, {"x", "c d"}, {"up", "b c"}} {
		text.Update(Key{Name: step[0]}, 10, 2)
		if got := strings.Fields(text.View(10, 2)); !slices.Equal(got, strings.Fields(step[1])) {
			t.Fatalf("after %s it shows %q, want %s", step[0], got, step[1])
		}
	}
}
