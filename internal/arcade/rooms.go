package arcade

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Join is [Visit.JoinContext] outside any request.
func (v *Visit) Join(request room.Request) error { return v.JoinContext(context.Background(), request) }

// JoinContext is [hub.Commands.Join], with the address and the powers that the visit has.
func (v *Visit) JoinContext(ctx context.Context, request room.Request) error {
	admin := v.Admin()
	request.Origin = spec.Origin{Address: limits.Network(v.Arrival().Addr), Admin: admin, Unlimited: admin || v.Arcade.MaxPerIP == 0}
	request.Origin.Bots = v.difficulty(ctx, request)
	before := v.ChooseGhost(request.Ghost) // first, so that no frame has another ghost
	request.Ghost = ""
	if err := v.WithContext(ctx).Join(request); err != nil {
		v.ChooseGhost(before)
		return err
	}
	v.StopWatching()
	v.Onlooker.Store(request.Watch)
	if !request.Watch {
		v.Arcade.Notices.Seated(v.Presence, v.Payer())
	}
	return nil
}

// Powers says whether the visit may give orders in a room, and whether also those
// that only an owner may. It is for menus: the room itself decides.
func (v *Visit) Powers(panel *spec.Panel) (inCharge, owner bool) {
	id, admin := v.Person().ID, panel.Named && v.Admin()
	inCharge = panel.InCharge.ID == id
	return admin || inCharge, admin || inCharge && (panel.Owner.ID == id || panel.Owner.ID == 0)
}
