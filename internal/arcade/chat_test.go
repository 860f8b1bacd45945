package arcade_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
)

func TestChatLimitsTellTheSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, arcade.Config{})
		ada, bob := p.player("ada"), p.player("bob")
		refused(t, p.say(ada, strings.Repeat("語", 281)), "too_long", "280")
		must(t, p.say(ada, strings.Repeat("語", 280)))
		for range 4 {
			must(t, p.say(ada, "\x1b[2Jclean\u202e line"))
		}
		want(t, "cleaned", heard(bob, "clean line"), true)
		refused(t, p.say(ada, "sixth"), "rate_limited", "5 lines")
		<-time.After(time.Second)
		must(t, p.say(ada, "later"))
	})
}

func TestChatCommands(t *testing.T) {
	p := open(t, arcade.Config{})
	ada, bob, cy := p.player("ada"), p.player("bob"), p.player("cy")
	must(t, p.say(ada, "/msg BOB psst"))
	want(t, "direct", heard(bob, "psst") && !heard(cy, "psst"), true)
	refused(t, p.say(ada, "/msg nobody hi"), "not_found", "nobody is not online")
	refused(t, p.say(ada, "/dance"), "bad_command", "/ignore")
	refused(t, p.say(ada, "/team"), "bad_command", "nothing to send")
	refused(t, p.say(cy, "/ignore cy"), "bad_command", "you")
}

func TestIgnoringIsRememberedAndSurvivesARename(t *testing.T) {
	p := open(t, arcade.Config{})
	ada, pest := p.player("ada"), p.player("pest")
	must(t, p.say(ada, "/ignore pest"))
	ada.Close()
	must(t, pest.Rename(t.Context(), "angel"))
	must(t, p.say(pest, "one"))
	ada = p.player("ada")
	must(t, p.say(pest, "one more"))
	want(t, "heard", heard(ada, "one"), false)
	must(t, p.say(ada, "/ignore"))
	want(t, "listed", heard(ada, "Ignored: angel"), true)
	must(t, p.say(ada, "/unignore angel"))
	must(t, p.say(pest, "two"))
	want(t, "heard again", heard(ada, "two"), true)
}
