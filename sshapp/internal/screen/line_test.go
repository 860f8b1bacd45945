package screen

import (
	"image"
	"strings"
	"testing"
)

var wideLook = Look{ASCII: true, Wide: true}

func TestAWideLookKeepsColumnsWhereThereIsAGap(t *testing.T) {
	for text, want := range map[string]string{
		"│Аня     7│":   "|А_н_я_  7|",
		"─ Zoë é ────╮": "- Zoë é_ ---+",
		"你好 ► a…":       "你_好_ > a~",
		"Длинное имя│":  "Д_л_и_н_н_о_",
	} {
		var g Grid
		g.reset(image.Rect(0, 0, 13, 1), wideLook)
		g.Fill(g.Bounds, Blank(0))
		g.Text(0, 0, text, Style{})
		var got strings.Builder
		for _, cell := range g.cells {
			if cell.Rune == rightHalf {
				cell.Rune = '_'
			}
			got.WriteRune(cell.Rune)
		}
		if strings.TrimSpace(got.String()) != want {
			t.Errorf("%q is drawn as %q, want %q", text, got.String(), want)
		}
	}
}

func TestFittingLeavesRoomForWidenedLetters(t *testing.T) {
	for text, want := range map[string]string{"привет, мир": "приве", "plain words here": "plain word", "да": "да", "ab вгдеж": "ab вгд"} {
		if got, _ := Cut(text, wideLook.Fitting(text, 10)); got != want {
			t.Errorf("%q is cut to %q, want %q", text, got, want)
		}
	}
}
