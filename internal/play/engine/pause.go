package engine

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

const resumeCountdown = 3 * time.Second

// A pause holds a round that a restart interrupted. The room's phase stays
// Playing, and players are shown a wait and then a countdown.
type pause struct {
	phase     room.Phase
	ticksLeft int
	// These are the round so far, in case it never goes on.
	cutShort *round.Result
	recorded *recording.Recording
}

func (r *Room) reportPause() {
	r.flushKills(&r.stage)
	r.report(r.pause.cutShort, r.pause.recorded, nil)
}

// giveUpPause stores the round as it stood at the restart, and moves on.
func (r *Room) giveUpPause() {
	r.reportPause()
	r.pause = nil
	r.newRound()
}

func (r *Room) advancePause() {
	p := r.pause
	if p.ticksLeft > 0 {
		p.ticksLeft--
	}
	switch {
	case p.phase == room.Countdown && p.ticksLeft == 0:
		r.pause = nil
	case p.phase == room.Countdown:
	case r.present() == 0 && p.ticksLeft == 0:
		r.giveUpPause()
	case r.present() > 0 && (p.ticksLeft == 0 || r.mayResume()):
		p.phase, p.ticksLeft = room.Countdown, r.ticks(resumeCountdown)
		r.clearReady()
	}
}

// mayResume lets nobody start without a rival where a rating or a title is at stake.
func (r *Room) mayResume() bool {
	missing := total(r.count(func(p *player) bool { return p.away() && !p.benched }))
	return missing == 0 || r.starting || !r.Rated && r.Tournament == "" && r.allReady()
}

// shownPhase is the phase as players see it, with the ticks on its clock. While
// a paused round waits, that is the round's own.
func (r *Room) shownPhase() (room.Phase, int) {
	switch {
	case r.saving && r.phase == room.Results:
		return room.Playing, 0
	case !r.paused():
		return r.phase, r.ticksLeft
	case r.pause == nil && r.soloPause.Phase == room.Countdown:
		return room.Countdown, r.soloPause.Countdown
	case r.pause == nil || r.pause.phase == room.Waiting:
		return room.Waiting, r.ticksLeft
	}
	return room.Countdown, r.pause.ticksLeft
}

// returnGuest hands a guest the seat that one had before the restart, who came the
// same way from the same address. It returns nil if there is none.
func (r *Room) returnGuest(m *Member, origin spec.Origin) *player {
	r.mu.Lock()
	defer r.mu.Unlock()
	guest := m.who.person()
	if _, played := r.entrants[guest.ID]; !guest.Guest() || played || m.who.player != nil {
		return nil
	}
	var p *player
	for each := range r.everyone {
		if each.away() && each.id < 0 && !each.mistakable && each.address == origin.Address && each.via == guest.Via && (p == nil || each.person().Name == guest.Name) {
			p = each
		}
	}
	if p == nil {
		return nil
	}
	if _, played := r.entrants[p.id]; played {
		// Both IDs stay, since this tick's step may still end the round under the old one.
		r.entrants[p.id], r.entrants[guest.ID] = entrant{m.who, p.seat}, entrant{m.who, p.seat}
		r.returned = append(r.returned, [2]int64{p.id, guest.ID})
	}
	if r.kept != nil && !slices.Contains(r.kept.Admitted, guest.ID) {
		r.kept.Admitted = appendLimited(r.kept.Admitted, guest.ID, maxAdmitted)
	}
	delete(r.engine.people, p.id)
	p.persona, m.who.player = m.who, p
	return p
}

// reassign tells the round of the guests who have come back.
func (r *Room) reassign(s *stage) {
	for _, ids := range r.returned {
		s.Reassign(ids[0], ids[1])
		s.recorder.Reassign(ids[0], ids[1])
	}
	r.returned = nil
}
