package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/request"
)

func TestMarksEndEachWriteAndShowWhenAKeyArrived(t *testing.T) {
	inWorld(t, func(w *world) {
		visit, wanted := w.member("ada"), duel(2)
		w.must(visit.Join(wanted))
		ada := w.connect(visit, Terminal{Env: []string{"HOVERSHELL_MARKS=1"}}, request.Screen{Join: &wanted})
		w.pass(3 * time.Second)
		for _, write := range ada.sent() {
			if strings.IndexAny(write, "\x00\x7f") != len(write)-1 {
				w.Errorf("wrote %q", write)
			}
		}
		ada.press("w", "")
		if writes := ada.sent(); !slices.Equal(writes, []string{"\x7f\x00"}) {
			w.Errorf("a key in a still room gave %q", writes)
		}
	})
}
