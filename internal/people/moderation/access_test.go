package moderation_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAPrivateServerAdmitsListedKeysAndTheirBrowsers(t *testing.T) {
	p := site.Open(t, arcade.Config{Private: true})
	site.Refused(t, site.Err(p.Try(site.ByKey("stranger"))), "private", "list your SSH key")
	site.Refused(t, site.Err(p.Try(site.Keyless())), "private", "")
	site.Refused(t, site.Err(p.Try(site.ByBrowser(""))), "private", "link code")
	code := p.Code(p.Player("ada"))
	site.Refused(t, site.Err(p.Enter(site.ByKey("stranger"), code)), "private", "")
	linked, err := p.Enter(site.ByBrowser(""), code)
	site.Must(t, err)
	site.Must(t, site.Err(p.Try(site.ByBrowser(linked.Token))))
	p.Moderator.SetKeys(moderation.Keys{})
	site.Refused(t, site.Err(p.Try(site.ByBrowser(linked.Token))), "private", "")
}

func TestDelistingAKeyPutsOutItsSessionsAndBrowsers(t *testing.T) {
	p := site.Open(t, arcade.Config{Private: true})
	terminal, boss := p.Player("ada"), p.Player("boss")
	linked, err := p.Enter(site.ByBrowser(""), p.Code(terminal))
	site.Must(t, err)
	browser := p.Arrive(site.ByBrowser(linked.Token))
	site.Refused(t, request.Unlink.Do(t.Context(), browser, terminal.Device()), "last_device", "lock you out")
	p.Moderator.SetKeys(moderation.Keys{Admins: []string{site.ByKey("boss").Key}})
	site.Want(t, "the browser is told", site.Heard(browser, "no longer lists an SSH key"), true)
	site.Refused(t, terminal.Join(room.Request{}), "closed", "")
	site.Must(t, boss.Join(room.Request{}))
}
