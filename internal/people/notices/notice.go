package notices

import (
	"slices"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
)

// A Notice is an event, an audience and at most one action. A connection gets it as a
// [room.Notice] event, whose Code is the kind and whose Payload is the [Action].
type Notice struct {
	Kind Kind `json:"code"`
	// To may be nobody, for a notice that is only for a [Sink].
	To accounts.Audience `json:"to"`
	// From is who caused it, or whom it is about. Nobody gets it who ignores them.
	From room.Person `json:"from,omitzero"`
	// HiddenFrom has those whom the sender ignores, if the notice is for everyone. Other nodes may not know them.
	HiddenFrom []int64 `json:"hiddenFrom,omitempty"`
	// Official news is of an admin's making.
	Official bool `json:"official,omitempty"`
	// Text is a plain sentence. It must not name a private room.
	Text   string `json:"line"`
	Action Action `json:"action,omitzero"`
	// Link is where a [Sink] sends its readers, if not where the action leads. See [Notice.Page].
	Link string `json:"link,omitempty"`
	// Offer is set for a challenge or an invitation, and for the answer to one. No client sees it.
	Offer Offer `json:"offer,omitzero"`
}

// Everyone is the audience of a public notice.
var Everyone = accounts.Audience{Anyone: true}

// AudienceOf returns that of one person. It still reaches a guest who has since signed up.
func AudienceOf(id int64) accounts.Audience {
	if id < 0 {
		return accounts.Audience{Anyone: true, Connection: id}
	}
	return accounts.Only(id)
}

// SettingNotices is saved as Off by a player who wants only the server's own words, and answers to their own requests.
const (
	SettingNotices = "notices"
	Off            = "off"
)

// WantedBy reports whether a person's own choices let the notice through.
func (n Notice) WantedBy(r *accounts.Record) bool {
	return n.MayReach(r) && (rules[n.Kind].answer || r.Setting(SettingNotices) != Off)
}

// MayReach reports whether a person is not the sender, and no ignoring stands between the two.
func (n Notice) MayReach(r *accounts.Record) bool {
	return r.ID != n.From.ID && !r.Ignores(n.From.ID) && !slices.Contains(n.HiddenFrom, r.ID)
}
