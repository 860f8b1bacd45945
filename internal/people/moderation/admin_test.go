package moderation_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestOtherAdminActions(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ctx, admin, ada := t.Context(), p.Boss(), p.Player("ada")
	site.Refused(t, site.Err(p.Moderator.Admin(accounts.Caller{Arrival: site.ByKey("ada")})), "not_admin", "")
	site.Must(t, site.Err(admin.Announce("cake at five")))
	site.Want(t, "announced", site.Heard(ada, "cake at five"), true)

	site.Must(t, site.Err(admin.Mute(ctx, moderation.Order{Target: "ada"})))
	site.Must(t, site.Err(admin.Kick("ada", "cool off")))
	site.Want(t, "kicked", site.Heard(ada, "cool off"), true)
	ada.Drop()
	ada = p.Player("ada")
	site.Refused(t, p.Say(ada, "hi"), "muted", "for good")
	site.Must(t, site.Err(admin.Unmute(ctx, "ada")))
	site.Must(t, p.Say(ada, "hi"))

	site.Must(t, site.Err(admin.Rename(ctx, "ada", "ava", "")))
	site.Want(t, "who", p.Reports.Census(t.Context()).Connections[0].Name, "ava")
	site.Must(t, site.Err(admin.Delete(ctx, "ava")))
	site.Want(t, "deleted", site.Heard(ada, "deleted"), true)
	site.Refused(t, site.Err(p.Reports.Profile(ctx, "ava", 0)), "not_found", "")
	site.Refused(t, site.Err(admin.Kick("nobody", "")), "not_found", "nobody")
}
