package tournament

import (
	"context"
	"slices"
	"sync"

	"github.com/hovershell/hovershell/internal/play/room"
)

// An inbox holds the rounds that have ended since the last step.
type inbox struct {
	mu     sync.Mutex
	rounds []played
}

type played struct {
	room.Result
	store bool
}

// Played takes a round of a tournament, in place of the store, so that it is
// committed with the bracket that it changes. Without store, only the bracket is.
// A round that comes twice counts once. It does not block or call the hub.
func (d *Director) Played(result room.Result, store bool) {
	d.inbox.mu.Lock()
	defer d.inbox.mu.Unlock()
	d.inbox.rounds = append(d.inbox.rounds, played{result, store})
	d.stepSoon()
}

// CountRounds hands the store every round that [Director.Played] has taken. It waits for Open.
func (d *Director) CountRounds(ctx context.Context) error {
	select {
	case <-d.opened:
		d.countNow()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d *Director) countNow() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.countRounds()
}

func (d *Director) countRounds() {
	d.inbox.mu.Lock()
	rounds := d.inbox.rounds
	d.inbox.rounds = nil
	d.inbox.mu.Unlock()
	for _, round := range rounds {
		t := d.kept(round.Round.Room.Tournament)
		switch changed := t != nil && t.take(round); {
		case changed && round.store:
			d.save(t, &round.Result)
		case changed:
			d.save(t, nil)
		case round.store:
			d.Store.RecordResult(round.Round, round.ShowRatings) // the store takes a round only once
		}
	}
}

// take notes a round in its match, and reports whether it is new.
func (t *managed) take(result played) bool {
	match := t.matchIn(result.Round.Room.Name)
	if match < 0 || result.Round.Room.ID != t.ID || slices.Contains(t.Matches[match].Heard, result.Round.ID) {
		return false
	}
	t.edit()
	t.Matches[match].Heard = append(t.Matches[match].Heard, result.Round.ID)
	if active := t.resume(match); active != nil && !result.Round.Ended.Before(t.closedAt[match]) {
		t.count(active, result)
	}
	return true
}

// count scores a round. One that was cut short is played again.
func (t *managed) count(active *ActiveMatch, result played) {
	active.Rounds++
	if !result.Round.Finished || !active.has(t.lineup(active.Match)) {
		return
	}
	places := map[int]int{}
	for _, s := range result.Round.Standings {
		places[t.Find(s.ID)+1] = s.Place
	}
	m := &t.Matches[active.Match]
	if result.store && result.Round.Replay != "" {
		m.Replays = append(m.Replays, result.Round.Replay)
	}
	t.Record(active.Match, places)
	active.ShowsResults, active.Ended = true, result.Round.Ended
}
