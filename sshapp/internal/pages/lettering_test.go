package pages

import (
	"strings"
	"testing"
)

func TestEveryCharacterHasARectangleOfItsOwn(t *testing.T) {
	drawn := map[string]rune{}
	for _, r := range lettered {
		rows, _ := pixels(string(r))
		glyph := strings.Join(rows, "\n")
		if other, taken := drawn[glyph]; taken || len(glyph) != glyphRows*(len(rows[0])+1)-1 {
			t.Errorf("%q is uneven, or looks like %q:\n%s", r, other, glyph)
		}
		drawn[glyph] = r
	}
}
