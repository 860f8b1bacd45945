package people

import (
	"testing"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestWithoutTheHomeOnlyAdminsComeInAndKeysStillChange(t *testing.T) {
	w := start(t)
	ada := w.east.Player("ada")
	w.home.stop()
	site.Refused(t, site.Err(w.east.Try(site.ByKey("ada"))), "unavailable", "sign-in")
	site.Refused(t, site.Err(w.east.Try(site.Keyless())), "unavailable", "sign-in")
	boss := w.east.Arrive(site.ByKey("boss"))
	site.Want(t, "the admin is a guest with an admin's powers", boss.Record().Guest() && boss.Admin(), true)

	w.east.Moderator.SetKeys(moderation.Keys{Players: []string{site.ByKey("ada").Key}})
	w.hears(boss, "must wait") // since the bans that now apply cannot be read
	site.Must(t, w.east.Say(ada, "still here"))
}
