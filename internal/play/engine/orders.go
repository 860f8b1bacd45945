package engine

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Order carries out a command in the member's room. A refusal is an [*refusal.Error].
func (m *Member) Order(order spec.Order) error {
	m.engine.mu.Lock()
	defer m.engine.mu.Unlock()
	r := m.room
	if r == nil {
		return room.ErrNotInRoom
	}
	r.mu.Lock()
	err := r.obey(m, order)
	r.mu.Unlock()
	if err == nil && order.Verb == spec.Kick {
		r.putOut(order.Target.ID, m.who.person())
	}
	return err
}

func (r *Room) obey(m *Member, order spec.Order) error {
	switch order.Verb {
	case spec.Side:
		return r.chooseSide(m.player, order.Words)
	case spec.Bots:
		return r.chooseBots(m, order.Words)
	}
	if order.Verb == spec.Pause || order.Verb == spec.Resume {
		if m.player != nil {
			m.player.asksPause = order.Verb == spec.Pause
		}
		return nil
	}
	if err := r.authorise(m, order); err != nil {
		return err
	}
	var did string
	var err error
	k := r.kept
	switch order.Verb {
	case spec.Start:
		did, err = r.startNow()
	case spec.Restart:
		did, err = r.restartRound()
	case spec.Set:
		did, err = r.set(order.Words)
	case spec.Kick:
		did, err = r.kick(m, order.Target)
	case spec.Admit:
		did, err = r.letIn(order.Target)
	case spec.Lock:
		did = r.lock()
	case spec.Unlock:
		did, k.Locked, r.knocking = "unlocked the room", false, nil
	case spec.Owner:
		did, err = r.handOver(order.Target)
	case spec.Reset:
		did, k.Score, k.Rounds, k.ScoreSince = "cleared the running score", nil, 0, r.roundID
		if r.phase != room.Results {
			k.ScoreSince-- // this round is still to count
		}
	case spec.List, spec.Unlist:
		did, err = r.setPermanent(order.Verb == spec.List)
	}
	if err != nil {
		return err
	}
	r.keep()
	r.notify(m.who, m.party(), did)
	if m.who.silenced() {
		m.notice("You " + did)
	}
	return nil
}

func (r *Room) authorise(m *Member, order spec.Order) error {
	k := r.kept
	switch {
	case k == nil:
		return refusal.New("not_owner", "/%s is for a room's owner, and this room has none. Make a private room to be one.", order.Verb)
	case !r.claimed:
		return refusal.New("not_owner", "This room belongs to the first who takes a seat in it.")
	case order.Admin:
		return nil
	case k.Permanent() || order.Verb == spec.List || order.Verb == spec.Unlist:
		return refusal.New("not_owner", "Only an admin may use /%s here.", order.Verb)
	case m.who.id == k.Owner.ID:
		return nil
	case k.Owner.ID != 0 && (order.Verb == spec.Owner || order.Verb == spec.Reset):
		return refusal.New("not_owner", "Only the room's owner, %s, may use /%s.", k.Owner.Name, order.Verb)
	}
	if inCharge := r.inCharge(); inCharge.who.id != m.who.id {
		return refusal.New("not_owner", "Only %s, who is in charge of this room, may use /%s.", inCharge.who.person().Name, order.Verb)
	}
	return nil
}

// inCharge returns the owner, or while they are absent whoever has been here
// longest: a person before a program, and a player before a spectator.
func (r *Room) inCharge() *Member {
	here := slices.Collect(r.audience)
	if r.kept == nil || !r.claimed || r.kept.Permanent() || len(here) == 0 {
		return nil
	}
	last := func(is bool) int { return map[bool]int{true: 1}[is] }
	return slices.MinFunc(here, func(a, b *Member) int {
		return cmp.Or(
			last(a.who.id != r.kept.Owner.ID)-last(b.who.id != r.kept.Owner.ID), last(a.who.bot)-last(b.who.bot),
			last(a.player == nil)-last(b.player == nil), a.ticket.arrived-b.ticket.arrived)
	})
}

func (r *Room) startNow() (string, error) {
	switch {
	case r.engine.draining.Load():
		return "", refusal.New("shutdown", "The server is shutting down, and starts no more rounds.")
	case r.present() == 0:
		return "", refusal.New("bad_command", "Nobody has a seat, so there is no round to start.")
	case r.phase == room.Playing && r.pause == nil:
		return "", refusal.New("bad_command", "A round is in play. /restart ends it, and begins the next.")
	}
	r.starting = r.phase != room.Countdown
	if r.phase == room.Results {
		r.ticksLeft = 0
	}
	return "started the round", nil
}

func (r *Room) restartRound() (string, error) {
	if r.phase != room.Playing || r.engine.draining.Load() {
		return r.startNow()
	}
	r.restarting = true
	return "ended the round, which counts for nobody", nil
}

// set takes pairs of an option and its value.
func (r *Room) set(words []string) (string, error) {
	o, err := options.Set(r.kept.Options, words, r.engine.Games())
	if err != nil {
		return "", err
	}
	r.kept.Options = o
	r.kept.Room = r.engine.Fit(r.kept.Room)
	if r.phase == room.Playing {
		return "set the next round to " + o.String(), nil
	}
	return "set the room to " + o.String(), nil
}
