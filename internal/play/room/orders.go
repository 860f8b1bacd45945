package room

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Order carries out a command in the member's room. A refusal is an [*Error].
func (m *Member) Order(order spec.Order) error {
	if e := m.hub.edge; e != nil {
		if inRoom, err := e.command(m, call{Order: &order}); inRoom {
			return err
		}
	}
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.active.Store(true)
	r := m.room
	if r == nil {
		return refuse("bad_command", "/%s works in a room, and you are not in one.", order.Verb)
	}
	r.mu.Lock()
	err := r.obey(m, order)
	r.mu.Unlock()
	if err == nil && order.Verb == spec.Kick {
		r.putOut(order.Target.ID, m.who.person())
	}
	return err
}

func (r *room) obey(m *Member, order spec.Order) error {
	if order.Verb == spec.Side {
		return r.chooseSide(m.player, order.Words)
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
		if r.phase != Results {
			k.ScoreSince-- // this round is still to count
		}
	case spec.List, spec.Unlist:
		did, err = r.setStanding(order.Verb == spec.List)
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

func (r *room) authorise(m *Member, order spec.Order) error {
	k := r.kept
	switch {
	case k == nil:
		return refuse("not_owner", "/%s is for a room's owner, and this room has none. Make a private room to be one.", order.Verb)
	case !r.claimed:
		return refuse("not_owner", "This room belongs to the first who takes a seat in it.")
	case order.Admin:
		return nil
	case k.Standing() || order.Verb == spec.List || order.Verb == spec.Unlist:
		return refuse("not_owner", "Only an admin may use /%s here.", order.Verb)
	case m.who.id == k.Owner.ID:
		return nil
	case k.Owner.ID != 0 && (order.Verb == spec.Owner || order.Verb == spec.Reset):
		return refuse("not_owner", "Only the room's owner, %s, may use /%s.", k.Owner.Name, order.Verb)
	}
	if boss := r.inCharge(); boss.who.id != m.who.id {
		return refuse("not_owner", "Only %s, who is in charge of this room, may use /%s.", boss.who.person().Name, order.Verb)
	}
	return nil
}

// inCharge returns the owner, or while they are absent whoever has been here
// longest: a person before a program, and a player before a spectator.
func (r *room) inCharge() *Member {
	here := slices.Collect(r.audience)
	if r.kept == nil || !r.claimed || r.kept.Standing() || len(here) == 0 {
		return nil
	}
	last := func(is bool) int { return map[bool]int{true: 1}[is] }
	return slices.MinFunc(here, func(a, b *Member) int {
		return cmp.Or(
			last(a.who.id != r.kept.Owner.ID)-last(b.who.id != r.kept.Owner.ID), last(a.who.bot)-last(b.who.bot),
			last(a.player == nil)-last(b.player == nil), a.ticket.arrived-b.ticket.arrived)
	})
}

func (r *room) startNow() (string, error) {
	switch {
	case r.hub.draining.Load():
		return "", refuse("shutdown", "The server is shutting down, and starts no more rounds.")
	case r.present() == 0:
		return "", refuse("bad_command", "Nobody has a seat, so there is no round to start.")
	case r.phase == Playing && r.pause == nil:
		return "", refuse("bad_command", "A round is in play. /restart ends it, and begins the next.")
	}
	r.starting = r.phase != Countdown
	if r.phase == Results {
		r.ticksLeft = 0
	}
	return "started the round", nil
}

func (r *room) restartRound() (string, error) {
	if r.phase != Playing || r.hub.draining.Load() {
		return r.startNow()
	}
	r.restarting = true
	return "ended the round, which counts for nobody", nil
}

// set takes pairs of an option and its value.
func (r *room) set(words []string) (string, error) {
	o, err := options.Set(r.kept.Options, words, r.hub.Games())
	if err != nil {
		return "", err
	}
	r.kept.Options = o
	r.kept.Room = r.hub.fit(r.kept.Room)
	if r.phase == Playing {
		return "set the next round to " + o.String(), nil
	}
	return "set the room to " + o.String(), nil
}
