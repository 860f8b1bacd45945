package plot

import (
	"strings"
	"testing"
)

func TestALine(t *testing.T) {
	for want, got := range map[string][]string{
		"    .'|  .'  |.'    ": ASCII.Line([]float64{0, 5}, 0, 5, 6, 3),
		" █▄| ██|▄▀█":          Blocks.Line([]float64{0, 5, 0}, 0, 5, 3, 3),
		"...|   ":              ASCII.Line([]float64{7}, 7, 7, 3, 2),
		"  ":                   ASCII.Line(nil, 0, 0, 2, 1),
		".'":                   ASCII.Line([]float64{0, 1, 9, 2}, 0, 9, 2, 1),
	} {
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", strings.Join(got, "|"), want)
		}
	}
}

func TestABar(t *testing.T) {
	for count, want := range map[int]string{0: "", 1: "#", 50: "##", 100: "####"} {
		if got := ASCII.Bar(count, 100, 4); got != want {
			t.Errorf("%d of 100 is %q", count, got)
		}
	}
}
