package arcade_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestChatLimitsTellTheSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob := p.Player("ada"), p.Player("bob")
		site.Refused(t, p.Say(ada, strings.Repeat("語", 281)), "too_long", "280")
		site.Must(t, p.Say(ada, strings.Repeat("語", 280)))
		for range 4 {
			site.Must(t, p.Say(ada, "\x1b[2Jclean\u202e line"))
		}
		site.Want(t, "cleaned", site.Heard(bob, "clean line"), true)
		site.Refused(t, p.Say(ada, "sixth"), "rate_limited", "5 lines")
		<-time.After(time.Second)
		site.Must(t, p.Say(ada, "later"))
	})
}

func TestChatCommands(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, bob, cy := p.Player("ada"), p.Player("bob"), p.Player("cy")
	site.Must(t, p.Say(ada, "/msg BOB psst"))
	site.Want(t, "direct", site.Heard(bob, "psst") && !site.Heard(cy, "psst"), true)
	site.Refused(t, p.Say(ada, "/msg nobody hi"), "not_found", "nobody is not online")
	site.Refused(t, p.Say(ada, "/dance"), "bad_command", "/ignore")
	site.Refused(t, p.Say(ada, "/team"), "bad_command", "nothing to send")
	site.Refused(t, p.Say(cy, "/ignore cy"), "bad_command", "you")
}
