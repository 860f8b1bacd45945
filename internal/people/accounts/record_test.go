package accounts_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func TestSettingsFollowAGuestIntoAnAccount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		visit := p.Arrive(site.ByKey("ada"))
		site.Must(t, request.SaveSetting.Do(t.Context(), visit, &protocol.SaveSetting{Name: "colors", Value: "16"}))
		site.Must(t, visit.Register(t.Context(), "ada", false))
		site.Refused(t, request.SaveSetting.Do(t.Context(), visit, &protocol.SaveSetting{Name: "\x1b", Value: "x"}), "bad_setting", "name")
		site.Refused(t, request.SaveSetting.Do(t.Context(), visit, &protocol.SaveSetting{Name: "big", Value: strings.Repeat("x", 1025)}), "bad_setting", "1024")
		for i := range 63 {
			site.Must(t, request.SaveSetting.Do(t.Context(), visit, &protocol.SaveSetting{Name: fmt.Sprint("s", i), Value: "x"}))
		}
		site.Refused(t, request.SaveSetting.Do(t.Context(), visit, &protocol.SaveSetting{Name: "extra", Value: "x"}), "bad_setting", "64")
		<-time.After(time.Second)
		site.Want(t, "saved", p.Arrive(site.ByKey("ada")).Settings()["colors"], "16")
	})
}

func TestIgnoringIsRememberedAndSurvivesARename(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, pest := p.Player("ada"), p.Player("pest")
	site.Must(t, p.Say(ada, "/ignore pest"))
	ada.Close()
	site.Must(t, request.Rename.Do(t.Context(), pest, "angel"))
	site.Must(t, p.Say(pest, "one"))
	ada = p.Player("ada")
	site.Must(t, p.Say(pest, "one more"))
	site.Want(t, "heard", site.Heard(ada, "one"), false)
	site.Must(t, p.Say(ada, "/ignore"))
	site.Want(t, "listed", site.Heard(ada, "Ignored: angel"), true)
	site.Must(t, p.Say(ada, "/unignore angel"))
	site.Must(t, p.Say(pest, "two"))
	site.Want(t, "heard again", site.Heard(ada, "two"), true)
}

func TestConnectionsOfAnAccountShareItsSettingsAndTheirLimit(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	first, second := p.Player("ada"), p.Player("ada")
	for i := range 64 {
		site.Must(t, request.SaveSetting.Do(t.Context(), first, &protocol.SaveSetting{Name: fmt.Sprint("s", i), Value: "x"}))
	}
	site.Want(t, "seen at once", second.Settings()["s63"], "x")
	site.Refused(t, request.SaveSetting.Do(t.Context(), second, &protocol.SaveSetting{Name: "extra", Value: "x"}), "bad_setting", "64")
	first.Close()
	second.Close()
	site.Refused(t, request.SaveSetting.Do(t.Context(), p.Player("ada"), &protocol.SaveSetting{Name: "extra", Value: "x"}), "bad_setting", "64")
}

func TestOnlyIdleRecordsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob := p.Player("ada"), p.Player("bob")
		bob.Close()
		<-time.After(time.Hour)
		for range 200 {
			p.Arrive(site.Keyless()).Close()
		}
		site.Want(t, "shared while connected", p.Player("ada").Record() == ada.Record(), true)
		site.Want(t, "kept while away", p.Player("bob").Record() == bob.Record(), false)
	})
}

func TestLinkingLeavesTheFormerAccountsIgnoresBehind(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, pest := p.Player("ada"), p.Player("pest")
	site.Must(t, p.Say(ada, "/ignore pest"))
	site.Must(t, ada.Link(t.Context(), p.Code(p.Player("bob")), false))
	site.Must(t, p.Say(pest, "hello"))
	site.Want(t, "heard", site.Heard(ada, "hello"), true)
}
