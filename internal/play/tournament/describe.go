package tournament

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/protocol"
)

// maxShown bounds the matches that followers are sent: a league of 64 has 2016.
const maxShown = 128

// Show describes the latest tournament with a name.
func (d *Director) Show(ctx context.Context, name string) (*protocol.Tournament, error) {
	if d.copies() {
		return showTopic.ask(ctx, d, cluster.Home, request{Name: name})
	}
	if shown := d.showKept(ctx, name); shown != nil {
		return shown, nil
	}
	c, err := d.load(ctx, name)
	if err != nil {
		return nil, err
	}
	return d.describe(c, len(c.Matches)), nil
}

func (d *Director) showKept(ctx context.Context, name string) *protocol.Tournament {
	d.mu.Lock()
	defer d.mu.Unlock()
	c := d.kept(name)
	if c == nil {
		return nil
	}
	if time.Since(c.checked) > accountsFresh {
		d.checkAccounts(ctx, c)
	}
	return d.describe(c, len(c.Matches))
}

// List returns the tournaments that someone may see, without entrants and matches:
// their own first, and the finished ones last.
func (d *Director) List(ctx context.Context, by Actor) (list []*protocol.Tournament, _ error) {
	if d.copies() {
		return listTopic.ask(ctx, d, cluster.Home, request{By: by})
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	var own, others, finished []*protocol.Tournament
	for _, c := range slices.Backward(d.cups) {
		switch concerned := by.ID != 0 && (by.ID == c.Organiser.ID || c.Find(by.ID) >= 0); {
		case c.Unlisted && !concerned && !by.Admin, d.kept(c.Name) != c:
		case c.State != bracket.Done && concerned:
			own = append(own, c.outline())
		case c.State != bracket.Done:
			others = append(others, c.outline())
		case !c.Cancelled && time.Since(c.Changed) < keptDone:
			finished = append(finished, c.outline())
		}
	}
	list = slices.Concat(own, others, finished)
	return list[:min(len(list), maxUnfinished)], nil
}

// JSON writes a tournament with every field, even one that is empty.
func JSON(t *protocol.Tournament) (json.RawMessage, error) {
	return protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}.Marshal(t)
}

func (c *cup) outline() *protocol.Tournament {
	t := &protocol.Tournament{
		Name: c.Name, State: string(c.State), Organiser: nameOf(c.Organiser), Game: c.Game, Mode: c.Mode, Map: c.Map,
		Seats: uint32(c.Seats), Seconds: uint32(c.RoundTime / time.Second), Format: string(c.Format), BestOf: uint32(c.BestOf),
		Rated: c.Rated, Unlisted: c.Unlisted, Paused: c.Paused, Cancelled: c.Cancelled, Summary: c.summary(), Progress: c.progress(),
	}
	for name, value := range c.Extra.All() {
		t.Options = append(t.Options, &protocol.Setting{Name: name, Value: value})
	}
	if seed := c.Winner(); seed != 0 {
		t.Winner = c.names(seed)
	}
	return t
}

func (d *Director) describe(c *cup, matches int) *protocol.Tournament {
	t := c.outline()
	entrant := func(e bracket.Entrant, s bracket.Standing) {
		t.Entrants = append(t.Entrants, &protocol.Entrant{
			Name: nameOf(e.Account), Bot: e.Bot, Dropped: e.Dropped, Online: d.People.IsOnline(e.ID),
			Seed: uint32(s.Seed), Place: uint32(s.Place), Wins: uint32(s.Wins), Losses: uint32(s.Losses),
		})
	}
	for _, s := range c.Standings() {
		entrant(*c.Entrant(s.Seed), s)
	}
	for _, e := range c.Entrants {
		if c.Matches == nil && !e.Dropped {
			entrant(e, bracket.Standing{})
		}
	}
	first := max(0, min(c.current()-matches/3, len(c.Matches)-matches))
	for match := first; match < min(first+matches, len(c.Matches)); match++ {
		t.Matches = append(t.Matches, c.pairing(match))
	}
	return t
}

// current returns the first undecided match, or else the last.
func (c *cup) current() int {
	if match := slices.IndexFunc(c.Matches, func(m bracket.Match) bool { return m.Decision == "" }); match >= 0 {
		return match
	}
	return len(c.Matches) - 1
}

func (c *cup) pairing(match int) *protocol.Pairing {
	m, t := &c.Matches[match], c.tables[match]
	p := &protocol.Pairing{
		Number: uint32(match + 1), Stage: uint32(m.Stage), Title: c.title(m.Stage), State: "pending", GoOn: uint32(c.GoOn(match)),
		Decision: string(m.Decision), Drawn: c.Drawn(match), Progress: c.standing(match), Replays: slices.Clone(m.Replays),
	}
	switch {
	case m.Decision != "":
		p.State = "done"
	case t != nil && (t.inPlay() || t.resting):
		p.State, p.Room = "playing", t.room
	case t != nil:
		p.State = "due"
	}
	for _, player := range m.Players {
		p.Players = append(p.Players, &protocol.Contender{
			Name: c.names(player.Seed), Seed: uint32(player.Seed), Score: uint32(player.Score + player.TieBreak), Won: player.Won, Out: player.Out,
		})
	}
	return p
}

func nameOf(account bracket.Account) string { return cmp.Or(account.Name, plaintext.DeletedName) }
