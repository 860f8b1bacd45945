package spec

import "testing"

func TestOneOfAnObjectiveIsSingular(t *testing.T) {
	for n, want := range map[int]string{0: "points", 1: "point", 2: "points"} {
		if got := Unit(n, "points"); got != want {
			t.Errorf("%d %s", n, got)
		}
	}
}

func TestALoneRunIsNotPlayedTogether(t *testing.T) {
	if alone, pair := SharedScore(1, "points", 1), SharedScore(7, "points", 2); alone != "Final score: 1 point" || pair != "Together: 7 points" {
		t.Errorf("alone it is %q, and for two %q", alone, pair)
	}
}
