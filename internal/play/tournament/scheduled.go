package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	// remindTime is how long before the start people are told of it.
	remindTime = 10 * time.Minute
	// maxLate is how long after its time a tournament still starts, if the server was down.
	maxLate = 30 * time.Minute
	// repeatAfter leaves a finished bracket up, to be read and corrected, before the next takes its name.
	repeatAfter = 10 * time.Minute
	// maxUnattended is how many starts in a row nobody may come to, before a player's tournament stops repeating.
	maxUnattended = 8
)

// keepSchedules does what is due by the clock, for as many tournaments as a step may store.
func (d *Director) keepSchedules(ctx context.Context) {
	saves := 0
	for _, t := range slices.Clone(d.tournaments) {
		if saves < maxSavesInStep && d.keepSchedule(ctx, t) {
			saves++
		}
		d.remindEntrants(t)
	}
}

// keepSchedule reports whether anything was due.
func (d *Director) keepSchedule(ctx context.Context, t *managed) bool {
	switch late := time.Since(t.Schedule.At); {
	case time.Now().Before(t.retryAt):
		return false
	case t.OpenRoom != "" && time.Now().After(t.RoomUntil):
		d.closeOpenRoom(t)
	case t.State == bracket.Done && t.Lasts() && len(t.Active) == 0 && time.Since(t.Changed) >= repeatAfter:
		d.repeat(ctx, t)
	case t.State != bracket.Open || !t.Schedule.IsSet():
		return false
	case late < 0 && late >= -remindTime && !t.Reminded:
		d.checkAccounts(ctx, t)
		t.edit()
		t.Reminded = true
		d.save(t, nil)
		d.announceStart(t)
	case late < 0 || d.awaitsEntrants(t):
		return false
	default:
		d.startOnSchedule(ctx, t)
	}
	return true
}

// awaitsEntrants holds a start while people may be missing by the server's fault.
func (d *Director) awaitsEntrants(t *managed) bool {
	present, absent := d.attendance(t)
	if d.wasDown(t) || len(absent) == 0 && len(present) >= bracket.MinEntrants {
		return false
	}
	return time.Now().Before(t.lenientUntil) || time.Since(t.Schedule.At) < returnTime && slices.ContainsFunc(absent, d.People.IsUnreachable)
}

// wasDown reports whether the server came back too late for a start.
func (d *Director) wasDown(t *managed) bool {
	return t.lenientUntil.Add(-returnTime).After(t.Schedule.At.Add(maxLate)) || time.Since(t.Schedule.At) > maxLate+2*returnTime
}

// attendance returns the accounts of the entrants who are online, and of those who are not.
func (d *Director) attendance(t *managed) (present, absent []int64) {
	for _, e := range t.Entrants {
		switch {
		case e.Dropped:
		case d.People.IsOnline(e.ID):
			present = append(present, e.ID)
		default:
			absent = append(absent, e.ID)
		}
	}
	return present, absent
}

func (d *Director) startOnSchedule(ctx context.Context, t *managed) {
	ratings := d.checkAccounts(ctx, t)
	present, absent := d.attendance(t)
	t.edit()
	switch {
	case d.wasDown(t):
		t.miss(bracket.ServerDown)
		d.save(t, nil)
	case len(present) < bracket.MinEntrants:
		d.becomeOpenRoom(ctx, t, present)
	default:
		t.startWithout(absent, ratings)
		d.save(t, nil)
	}
	d.Log.Info("tournament's time came", "tournament", t.Name, "present", len(present), "absent", len(absent), "missed", string(t.Missed))
}

// startByOrder leaves out of a scheduled tournament those who entered ahead and have not come.
func (d *Director) startByOrder(t *managed, ratings map[int64]int) (done string, err error) {
	var absent []int64
	who := "entrants"
	if t.Schedule.IsSet() {
		_, absent = d.attendance(t)
		who = "entrants who are online"
	}
	if count := t.Count() - len(absent); count < bracket.MinEntrants {
		return "", refusal.New("not_now", "%s needs at least %d %s to start, and has %d.", t.Name, bracket.MinEntrants, who, count)
	}
	t.startWithout(absent, ratings)
	return fmt.Sprintf("%s has started, with %d entrants.", t.Name, t.Count()), nil
}

// startWithout draws the matches as if some had never entered, so they forfeit nothing.
func (t *managed) startWithout(absent []int64, ratings map[int64]int) {
	t.Entrants = slices.DeleteFunc(t.Entrants, func(e bracket.Entrant) bool { return slices.Contains(absent, e.ID) })
	t.lenientUntil, t.Missed, t.Unattended = time.Time{}, "", 0
	t.Start(ratings)
}

// miss goes on to the next start, with no entrants, or else ends the tournament.
func (t *managed) miss(why bracket.Miss) {
	t.Missed = why
	if next := t.nextStart(); next.IsSet() {
		t.Schedule, t.Entrants, t.Reminded = next, nil, false
	} else {
		t.Cancel()
	}
}

// nextStart is none if nobody is left to want it. An admin's listed tournament goes on even if nobody comes.
func (t *managed) nextStart() schedule.Schedule {
	if t.Organiser.ID == 0 || t.organiserNow().Banned || !t.Rated && t.Unattended >= maxUnattended {
		return schedule.Schedule{}
	}
	return t.Schedule.Next(time.Now())
}

// organiserNow is as of the last look at the accounts.
func (t *managed) organiserNow() bracket.Holder {
	if i := slices.IndexFunc(t.holders, func(h bracket.Holder) bool { return h.Number == 0 }); i >= 0 {
		return t.holders[i]
	}
	return bracket.Holder{}
}

// repeat opens the next of a finished tournament, under the same name.
func (d *Director) repeat(ctx context.Context, t *managed) {
	d.checkAccounts(ctx, t)
	next := &bracket.Tournament{Plan: t.Plan, Organiser: t.Organiser, AddressGroup: t.AddressGroup, Rated: t.Rated}
	next.Schedule = t.nextStart()
	if !next.Schedule.IsSet() {
		t.edit()
		t.Schedule.Days = 0
		d.save(t, nil)
	} else if d.add(ctx, next) != nil {
		t.retryAt = time.Now().Add(retryTime)
	}
}

// when says in words when a tournament starts, or is empty.
func (t *Live) when() string {
	s, lead := t.Schedule, "Starts"
	if t.State != bracket.Open {
		s, lead = s.Next(time.Now()), "The next starts"
	}
	if !s.IsSet() {
		return ""
	}
	if t.stalled() {
		return "The next opens when this one is over."
	}
	words := []string{lead + " " + s.Start(), s.Until(time.Now())}
	if s.Days != 0 {
		words = append(words, "and "+s.Repeats())
	}
	return strings.Join(words, ", ") + "."
}
