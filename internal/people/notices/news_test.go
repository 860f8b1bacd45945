package notices_test

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestASinkGetsOnlyWhatAnyoneMayKnow(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	var got []string
	p.Notices.AddSink(func(n notices.Notice) { got = append(got, string(n.Kind)+" "+n.From.Name+" "+n.Page()) })
	ada, shy, pest := p.Player("ada"), p.Player("shy"), p.Player("pest")
	site.Must(t, p.People.SaveSetting(shy.Presence, accounts.SettingPresence, accounts.Offline))
	site.Must(t, site.Err(p.Boss().Mute(t.Context(), moderation.Order{Target: "pest"})))
	for _, v := range []*arcade.Visit{ada, shy, pest} {
		v.Arrive()
		p.Notices.Post(notices.Notice{Kind: notices.Record, From: v.Person(), Text: "A record.", Link: "?mode=trial"})
	}
	p.Notices.Post(notices.Notice{Kind: notices.Upcoming, To: accounts.Only(ada.Person().ID), Text: "For one entrant."})
	site.Must(t, p.Say(ada, "hello"))
	site.Must(t, p.Say(ada, "/challenge pest"))
	site.Refused(t, p.Say(pest, "/call"), "muted", "muted")
	site.Must(t, ada.Join(room.Request{Room: "den"}))
	site.Must(t, p.Say(ada, "/call"))
	site.Want(t, "the news", strings.Join(got, ", "), "record ada ?mode=trial, call ada ?game=tanks")
}
