package arcade

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// WatchReplay takes the visit out of any room, and queues a [room.Custom] event with a
// [*playback.Player], which its front end is to show.
func (v *Visit) WatchReplay(ctx context.Context, id string, at time.Duration) error {
	if err := v.Payer().Spend(limits.OpenReplay); err != nil {
		return err
	}
	recorded, err := v.Arcade.Records.Replay(ctx, id)
	if err != nil {
		return err
	}
	games := v.Arcade.Hub.Games()
	if !slices.ContainsFunc(games, func(g sim.Game) bool { return g.Name == recorded.Game }) {
		return refusal.New("not_found", "That replay is of %s, which this server no longer has.", recorded.Game)
	}
	player, err := playback.New(recorded, games, at)
	if err != nil {
		return refusal.New("damaged", "It cannot be played: %v.", err)
	}
	player.ID, player.Wake, player.Epoch = strings.ToLower(id), v.Nudge, v.Began
	player.MayJump = func() error { return v.Payer().Spend(limits.ReplayJump) }
	v.Leave()
	v.Send(room.Event{Kind: room.Custom, Payload: player})
	return nil
}

// ReplayInvite returns the command and the link that play a replay from a moment.
func (d Address) ReplayInvite(from accounts.Arrival, id string, at time.Duration) (command, link string) {
	command, link = d.SSHCommand(from, "replay", id), d.Page(from)+"?replay="+id
	if at >= time.Second {
		command, link = command+" --at "+playback.Clock(at), link+"&at="+playback.Clock(at)
	}
	return command, link
}
