package arcade

import (
	"context"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Join is [hub.Member.Join], paid for.
func (v *Visit) Join(request room.Request) error {
	if err := v.Payer().Spend(limits.Join); err != nil {
		return err
	}
	admin := v.Admin()
	request.Origin = spec.Origin{Address: limits.Network(v.Arrival().Addr), Admin: admin, Unlimited: admin || v.Arcade.MaxPerIP == 0}
	if err := v.Member.Join(request); err != nil {
		return err
	}
	v.Onlooker.Store(request.Watch)
	return nil
}

// Order gives a command in the visit's room. Menus and typed commands both come here.
func (v *Visit) Order(ctx context.Context, verb spec.Verb, words ...string) error {
	if err := v.Payer().Spend(limits.Order); err != nil {
		return err
	}
	order := spec.Order{Verb: verb, Words: words, Admin: v.Admin()}
	if named := verb == spec.Kick || verb == spec.Admit || verb == spec.Owner; named && len(words) > 0 {
		order.Target.Name = strings.Join(words, " ")
		// Those who are online are found even while the database is not there.
		if person, online := v.Arcade.People.Online(order.Target.Name); online {
			order.Target = spec.Someone{ID: person.ID, Name: person.Name}
		} else if person, _, err := v.Arcade.People.Find(ctx, order.Target.Name); err == nil {
			order.Target = spec.Someone{ID: person.ID, Name: person.Name}
		} else if refusal.Code(err) != "not_found" {
			return err
		}
	}
	return v.Member.Order(order)
}

// Powers says whether the visit may give orders in a room, and whether also those
// that only an owner may. It is for menus: the room itself decides.
func (v *Visit) Powers(panel *spec.Panel) (inCharge, owner bool) {
	id, admin := v.Person().ID, panel.Named && v.Admin()
	inCharge = panel.InCharge.ID == id
	return admin || inCharge, admin || inCharge && (panel.Owner.ID == id || panel.Owner.ID == 0)
}
