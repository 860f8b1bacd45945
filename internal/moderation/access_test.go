package moderation_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAPrivateServerAdmitsListedKeysAndTheirBrowsers(t *testing.T) {
	p := site.Open(t, arcade.Config{Private: true})
	site.Refused(t, site.Err(p.Try(site.ByKey("stranger"))), "private", "list your SSH key")
	site.Refused(t, site.Err(p.Try(site.Keyless())), "private", "")
	site.Refused(t, site.Err(p.Try(site.ByBrowser(""))), "private", "link code")
	code, err := p.Player("ada").NewLinkCode()
	site.Must(t, err)
	site.Refused(t, site.Err(p.Enter(site.ByKey("stranger"), code)), "private", "")
	linked, err := p.Enter(site.ByBrowser(""), code)
	site.Must(t, err)
	site.Must(t, site.Err(p.Try(site.ByBrowser(linked.Token))))
	p.Moderator.SetKeys(moderation.Keys{})
	site.Refused(t, site.Err(p.Try(site.ByBrowser(linked.Token))), "private", "")
}
