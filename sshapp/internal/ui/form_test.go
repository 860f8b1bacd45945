package ui

import (
	"fmt"
	"strings"
	"testing"
)

func TestAFormTallerThanItsSpaceKeepsTheCursorInView(t *testing.T) {
	var form Form
	for i := range 25 {
		form.Rows = append(form.Rows, Row{Label: fmt.Sprintf("row %d.", i), Apart: i%10 == 9})
	}
	for i, row := range form.Rows {
		form.Cursor = Cursor(i)
		if view := form.View(74, 12); strings.Count(view, "\n") != 11 || !strings.Contains(view, row.Label) {
			t.Errorf("at %s\n%s", row.Label, view)
		}
	}
}
