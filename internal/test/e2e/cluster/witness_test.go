package cluster

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// A node that has lost NATS runs its rooms for two seconds more, and the next goes on from up to a second before the loss.
const mostTicksPlayedAgain = 3 * tickRate

type roundID struct {
	room   string
	number uint32
}

type moment struct {
	roundID
	ticksLeft uint32
}

// A witness collects what all the players of a test see.
type witness struct {
	t testing.TB
	// resting keeps players from asking for the next round.
	resting atomic.Bool

	records  sync.Mutex
	pictures map[moment]uint32
	// disputed are the moments of which there was more than one picture.
	disputed map[moment]bool
	// tables holds every version of each round's result.
	tables map[roundID][]string
}

func newWitness(t testing.TB) *witness {
	return &witness{t: t, pictures: map[moment]uint32{}, disputed: map[moment]bool{}, tables: map[roundID][]string{}}
}

// background runs work until the test ends.
func (w *witness) background(work func(context.Context)) {
	var working sync.WaitGroup
	working.Go(func() { work(w.t.Context()) })
	w.t.Cleanup(working.Wait)
}

func (w *witness) record(room string, state *protocol.State) {
	w.records.Lock()
	defer w.records.Unlock()
	round := roundID{room, state.Round}
	switch {
	case state.Phase == "results":
		if table := shownTable(room, state); !slices.Contains(w.tables[round], table) {
			w.tables[round] = append(w.tables[round], table)
		}
	case state.Phase == "playing" && !state.Paused:
		var places []byte
		for _, e := range state.Entities {
			places = append(places, byte(e.X), byte(e.X>>8), byte(e.Y), byte(e.Y>>8))
		}
		at, picture := moment{round, state.TicksLeft}, crc32.ChecksumIEEE(places)
		if earlier, seen := w.pictures[at]; seen && earlier != picture {
			w.disputed[at] = true
		}
		w.pictures[at] = picture
	}
}

// shownTable words a result as storedTables does.
func shownTable(room string, state *protocol.State) string {
	var rows []string
	for _, s := range state.Scores {
		name := s.Name
		if s.Bot {
			name = "bot"
		}
		if s.Rating != nil {
			rows = append(rows, fmt.Sprintf("%d %s %d %d/%d", s.Place, name, s.Points, s.Kills, s.Deaths))
		}
	}
	slices.Sort(rows)
	return room + ": " + strings.Join(rows, ", ")
}

const storedTables = `SELECT room || iif(finished, ': ', ' (cut short): ') || group_concat(line, ', ' ORDER BY line)
	FROM (SELECT *, format('%d %s %d %d/%d', place, coalesce(name, 'bot'), points, kills, deaths) AS line FROM match_results)
	GROUP BY match_id ORDER BY 1`

// wantNoRoomRanTwice checks that players saw one course of each round, but for the stretch that a takeover plays again.
func (w *witness) wantNoRoomRanTwice() {
	w.t.Helper()
	w.records.Lock()
	defer w.records.Unlock()
	for round, tables := range w.tables {
		if len(tables) > 1 {
			w.t.Errorf("round %d had %d results:\n%s", round.number, len(tables), strings.Join(tables, "\n"))
		}
	}
	for at := range w.disputed {
		if w.disputed[moment{at.roundID, at.ticksLeft + 1}] {
			continue
		}
		length := uint32(1)
		for w.disputed[moment{at.roundID, at.ticksLeft - length}] {
			length++
		}
		if length > mostTicksPlayedAgain {
			w.t.Errorf("round %d of %s took two courses for %d ticks, from %d before its end", at.number, at.room, length, at.ticksLeft)
		}
	}
}

// wantStoredAsSeen waits until the database has the results that players saw and no others, and checks its sums.
func (w *witness) wantStoredAsSeen(home *host.Host) {
	w.t.Helper()
	w.resting.Store(true)
	var seen, stored []string
	defer func() {
		if !slices.Equal(seen, stored) {
			w.t.Logf("players saw:\n%s\nthe database has:\n%s", strings.Join(seen, "\n"), strings.Join(stored, "\n"))
		}
	}()
	db := home.DB()
	host.Eventually(w.t, "the database to agree with the players", func() bool {
		rows, err := db.Query(storedTables)
		check(w.t, err)
		defer rows.Close()
		for stored = nil; rows.Next(); {
			stored = append(stored, "")
			check(w.t, rows.Scan(&stored[len(stored)-1]))
		}
		check(w.t, rows.Err())
		w.records.Lock()
		defer w.records.Unlock()
		seen = slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(w.tables))...)))
		return len(seen) > 0 && slices.Equal(seen, stored)
	})
	for fault, query := range map[string]string{
		"rounds overlap another of their room": `SELECT count(DISTINCT a.match_id) FROM match_results a JOIN match_results b
			ON a.room = b.room AND a.match_id <> b.match_id AND a.started < b.ended AND b.started < a.ended`,
		"results differ from their round's kills": `SELECT count(*) FROM match_results r WHERE name IS NOT NULL AND (
			deaths <> (SELECT count(*) FROM kill_log k WHERE k.match_id = r.match_id AND victim = r.name) OR
			kills <> (SELECT count(*) FROM kill_log k WHERE k.match_id = r.match_id AND killer = r.name AND victim IS NOT r.name))`,
		"players' totals differ from their rounds and kills": `SELECT count(*) FROM player_stats s WHERE
			games_played <> (SELECT count(*) FROM match_results r WHERE r.name = s.name) OR
			deaths <> (SELECT count(*) FROM kill_log WHERE victim = s.name)`,
	} {
		// What was on its way to a home that froze comes again seconds later, so a kill may follow its result.
		host.Eventually(w.t, "a database in which no "+fault, func() bool { return home.Count(query) == 0 })
	}
	w.t.Logf("%d results and %d kills are stored as they were seen", len(stored), home.Count("SELECT count(*) FROM kill_log"))
}

// settle ends a test with the checks that hold after any fault.
func (a *arcade) settle() {
	a.t.Helper()
	a.wantStoredAsSeen(a.home.Host)
	a.wantNoRoomRanTwice()
}

// wantUndisturbed checks that nobody lost their connection or seat, or saw a round go back by more than some ticks.
func wantUndisturbed(ticks int, players ...*player) {
	for _, p := range players {
		p.t.Helper()
		if s := p.seen(); len(s.ends) > 0 || s.rewound > ticks {
			p.t.Errorf("%s saw a round go back %d ticks, where %d are allowed, and lost connections: %v", p.name, s.rewound, ticks, s.ends)
		}
	}
}
