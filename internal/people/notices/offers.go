package notices

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// maxOffers are the latest, which is all that a process keeps.
const maxOffers = 4096

// An Offer is a game that one person proposes to another. Every process keeps it for a
// while, so that it can be answered wherever they connect.
type Offer struct {
	ID int64 `json:"id,omitempty"`
	// Venue is where accepting it leads.
	Venue room.Request `json:"venue,omitzero"`

	// accepted is set only on the process where it was made.
	accepted func()
}

// NewOffer returns a notice of a kind for which [Kind.IsOffer] holds. If accepted is not
// nil, it is called on a goroutine of its own once the offer has been accepted.
func NewOffer(kind Kind, from room.Person, to int64, text string, venue room.Request, accepted func()) Notice {
	return Notice{
		Kind: kind, To: AudienceOf(to), From: from, Text: text,
		Action: Action{Label: "accept", Command: acceptCommand + from.Name},
		Offer:  Offer{ID: rand.Int64() | 1, Venue: venue, accepted: accepted},
	}
}

// noteOffer keeps a new offer in place of the sender's last to that person, and forgets one that is answered.
func (d *Dispatcher) noteOffer(n Notice) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	void := func(old pending) bool { return old.Offer.ID == n.Offer.ID }
	switch i := slices.IndexFunc(d.offers, void); {
	case n.Kind.IsOffer():
		void = func(old pending) bool {
			return old.From.ID == n.From.ID && old.To.ID == n.To.ID && old.To.Connection == n.To.Connection
		}
	case n.Kind == Accepted && i >= 0:
		taken := d.offers[i]
		if taken.Offer.accepted != nil {
			go taken.Offer.accepted()
		}
		// Neither of the two can play a third person now.
		void = func(old pending) bool {
			return old.Offer.ID == n.Offer.ID || old.Kind == Challenge && (old.From.ID == n.From.ID || taken.Kind == Challenge && old.From.ID == taken.From.ID)
		}
	}
	d.offers = slices.DeleteFunc(d.offers, func(old pending) bool { return void(old) || now.After(old.until) })
	if n.Kind.IsOffer() {
		d.offers = append(d.offers[max(0, len(d.offers)-maxOffers+1):], pending{n, now.Add(standsFor)})
	}
}

// offersTo returns those that a connection has yet to answer, the oldest first.
func (d *Dispatcher) offersTo(p *accounts.Presence) (found []pending) {
	id := p.Record().ID
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, n := range d.offers {
		if (n.To.ID == id || n.To.Connection == p.ID) && time.Now().Before(n.until) {
			found = append(found, n)
		}
	}
	return found
}

// OfferTo returns the latest offer that a connection can answer: from the player with a name, or with none from anyone.
func (d *Dispatcher) OfferTo(p *accounts.Presence, name string) (Notice, bool) {
	for _, n := range slices.Backward(d.offersTo(p)) {
		named := name != "" && store.NameKey(name) == store.NameKey(n.From.Name)
		if (named || name == "" && n.WantedBy(p.Record())) && d.stillHolds(p, n) {
			return n.Notice, true
		}
	}
	return Notice{}, false
}

// Answer ends an offer as [Accepted] or [Declined], and tells whoever made it.
func (d *Dispatcher) Answer(p *accounts.Presence, offer Notice, kind Kind) {
	from := p.Person()
	n := Notice{Kind: kind, To: AudienceOf(offer.From.ID), From: from, Offer: Offer{ID: offer.Offer.ID}}
	venue := offer.Offer.Venue
	switch {
	case kind == Declined && (p.Mute().InForce() || p.Record().AppearsOffline()):
	case kind == Declined:
		n.Text = from.Name + " has declined your " + string(offer.Kind) + "."
	case offer.Kind == Challenge:
		n.Text, n.Action = from.Name+" has accepted your challenge.", Action{Label: "play", Game: venue.Options.Game, Room: venue.Room}
	}
	d.Post(n)
}
