package keys

import (
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func TestEveryControlGetsALetterOfItsOwn(t *testing.T) {
	controls := WithLetters([]sim.Control{
		{Kind: sim.Drive, Keys: []string{"up"}}, {Kind: sim.Aim, Keys: []string{"left"}}, {Kind: sim.Aim, Keys: []string{"right"}},
		{Kind: sim.Press, Keys: []string{"1"}}, {Kind: sim.Press, Keys: []string{"l"}}, {Kind: sim.Press, Keys: []string{"space"}},
	})
	got := ""
	for _, control := range LettersOnly(controls) {
		got += control.Keys[0] + " "
	}
	if want := "w j d f l space "; got != want {
		t.Errorf("the keys are %q, want %q", got, want)
	}
}
