package people

import (
	"testing"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAnAdminsLinkAndSessionWorkOnEveryNode(t *testing.T) {
	w := start(t)
	ctx, key := t.Context(), site.ByKey("boss").Key
	east, west := w.east.Moderator.Sessions, w.west.Moderator.Sessions
	signIn := func() (token string) {
		link, _, err := east.NewLink(ctx, key)
		site.Must(t, err)
		token, _, err = west.Start(ctx, link)
		site.Must(t, err)
		_, _, err = east.Start(ctx, link)
		site.Refused(t, err, "bad_link", "has been used")
		for _, n := range []*node{w.home, w.east, w.west} {
			session, err := n.Moderator.Sessions.Find(ctx, token)
			site.Must(t, err)
			site.Want(t, "the session's key", session.Key, key)
		}
		return token
	}

	token := signIn()
	site.Must(t, east.End(ctx, token))
	site.Refused(t, site.Err(west.Find(ctx, token)), "not_admin", "admin-link")

	token = signIn()
	for _, admins := range [][]string{nil, {key}} {
		w.home.Moderator.SetKeys(moderation.Keys{Admins: admins})
		w.until("the edges to have the list", func() bool {
			return w.east.Moderator.HasAdmins() == (admins != nil) && w.west.Moderator.HasAdmins() == (admins != nil)
		})
		site.Refused(t, site.Err(east.Find(ctx, token)), "not_admin", "admin-link")
	}

	token = signIn()
	w.home.stop()
	site.Must(t, site.Err(east.Find(ctx, token)))
	site.Refused(t, site.Err(east.Find(ctx, "wrong")), "unavailable", "out of reach")
	w.east.Moderator.SetKeys(moderation.Keys{})
	site.Refused(t, site.Err(east.Find(ctx, token)), "unavailable", "out of reach")
}
