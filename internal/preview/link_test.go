package preview

import (
	"strings"
	"testing"
)

func FuzzALinkIsReadOutOfItsSentence(f *testing.F) {
	for _, after := range []string{"", ").", "&quot;.", "&amp;watch", "%20", ";", "&%zz", "。"} {
		f.Add(after)
	}
	f.Fuzz(func(t *testing.T, after string) {
		link := parseLink("game=tanks&amp;room=Den" + after)
		punctuation := !strings.ContainsAny(after, "%&") && sentenceEnd.FindString(after) == after
		if link.word("game") != "tanks" || punctuation && link.word("room") != "den" {
			t.Errorf("got %q", link)
		}
	})
}
