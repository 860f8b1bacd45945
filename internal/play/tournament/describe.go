package tournament

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/protocol"
)

// maxShown bounds the matches that followers are sent: a league of 64 has 2016.
const maxShown = 128

// List returns the tournaments that someone may see, without entrants and matches:
// their own first, and the finished ones last.
func (d *Director) List(_ context.Context, by Actor) (list []*protocol.Tournament, _ error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var own, others, finished []*protocol.Tournament
	for _, t := range slices.Backward(d.tournaments) {
		switch concerned := by.ID != 0 && (by.ID == t.Organiser.ID || t.Find(by.ID) >= 0); {
		case t.Unlisted && !concerned && !by.Admin:
		case t.State != bracket.Done && concerned:
			own = append(own, t.outline())
		case t.State != bracket.Done:
			others = append(others, t.outline())
		case t.Pending() || !t.Cancelled && time.Since(t.Changed) < keptDone:
			finished = append(finished, t.outline())
		}
	}
	list = slices.Concat(own, others, finished)
	return list[:min(len(list), maxUnfinished)], nil
}

func (t *Live) outline() *protocol.Tournament {
	shown := &protocol.Tournament{
		Name: t.Name, State: string(t.State), Organiser: nameOf(t.Organiser), Game: t.Game, Mode: t.Mode, Map: t.Map,
		Seats: uint32(t.Seats), Seconds: uint32(t.RoundTime / time.Second), Format: string(t.Format), BestOf: uint32(t.BestOf),
		Rated: t.Rated, Unlisted: t.Unlisted, Paused: t.Paused, Cancelled: t.Cancelled, Summary: t.summary(), Progress: t.progress(),
		When: t.when(), Every: t.Schedule.Every(), Zone: t.Schedule.Zone, OpenRoom: t.OpenRoom,
	}
	if t.Schedule.IsSet() {
		shown.StartsAt = t.Schedule.InZone().Format(time.RFC3339)
	}
	for name, value := range t.Extra.All() {
		shown.Options = append(shown.Options, &protocol.Setting{Name: name, Value: value})
	}
	if seed := t.Winner(); seed != 0 {
		shown.Winner = t.names(seed)
	}
	return shown
}

func (t *Live) describe(people *accounts.Directory, matches int) *protocol.Tournament {
	shown := t.outline()
	entrant := func(e bracket.Entrant, s bracket.Standing) {
		shown.Entrants = append(shown.Entrants, &protocol.Entrant{
			Name: nameOf(e.Account), Bot: e.Bot, Dropped: e.Dropped, Online: people.AppearsOnline(e.ID),
			Seed: uint32(s.Seed), Place: uint32(s.Place), Wins: uint32(s.Wins), Losses: uint32(s.Losses),
		})
	}
	for _, s := range t.Standings() {
		entrant(*t.Entrant(s.Seed), s)
	}
	for _, e := range t.Entrants {
		if t.Matches == nil && !e.Dropped {
			entrant(e, bracket.Standing{})
		}
	}
	first := max(0, min(t.current()-matches/3, len(t.Matches)-matches))
	for match := first; match < min(first+matches, len(t.Matches)); match++ {
		shown.Matches = append(shown.Matches, t.pairing(match))
	}
	return shown
}

// current returns the first undecided match, or else the last.
func (t *Live) current() int {
	if match := slices.IndexFunc(t.Matches, func(m bracket.Match) bool { return m.Decision == "" }); match >= 0 {
		return match
	}
	return len(t.Matches) - 1
}

func (t *Live) pairing(match int) *protocol.Pairing {
	m, active := &t.Matches[match], t.Active[match]
	p := &protocol.Pairing{
		Number: uint32(match + 1), Stage: uint32(m.Stage), Title: t.title(m.Stage), State: "pending", GoOn: uint32(t.GoOn(match)),
		Decision: string(m.Decision), Drawn: t.Drawn(match), Progress: t.matchProgress(match), Replays: slices.Clone(m.Replays),
	}
	switch {
	case m.Decision != "":
		p.State = "done"
	case active != nil && (active.inPlay() || active.ShowsResults):
		p.State, p.Room = "playing", active.Room
	case active != nil:
		p.State = "due"
	}
	for _, player := range m.Players {
		p.Players = append(p.Players, &protocol.Contender{
			Name: t.names(player.Seed), Seed: uint32(player.Seed), Score: uint32(player.Score + player.TieBreak), Won: player.Won, Out: player.Out,
		})
	}
	return p
}

func nameOf(account bracket.Account) string { return cmp.Or(account.Name, plaintext.DeletedName) }
