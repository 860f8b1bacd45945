package compat

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// A round of this length leaves the bots time to kill, and a busy machine time to stop it.
const roundSeconds = 25

// A roundInPlay has bots and people in it. The first of those is an account.
type roundInPlay struct {
	room   string
	people []account
	// before and after are their connections to the release, and to today's server.
	before, after []*player
	// afterKill is a state that the release showed, in which someone had died.
	afterKill *protocol.State
}

func deaths(state *protocol.State) (sum uint32) {
	for _, score := range state.Scores {
		sum += score.Deaths
	}
	return sum
}

// newRound signs in a new account and the others, and no more.
func newRound(t *testing.T, server *host.Host, room string, others ...account) *roundInPlay {
	t.Helper()
	r := &roundInPlay{room: room, people: append([]account{register(t, server, room+"_pilot")}, others...)}
	for _, person := range r.people {
		r.before = append(r.before, person.signIn(t, server))
	}
	return r
}

func (r *roundInPlay) start() {
	seat(&protocol.Join{Room: r.room, Seconds: roundSeconds, Bots: "insane", BotCount: 6}, r.before...)
	ready(r.before...)
}

func (r *roundInPlay) awaitKill() {
	r.before[0].t.Helper()
	r.afterKill = await(r.before[0], "a kill", func(s *protocol.State) bool { return inPlay(s) && deaths(s) > 0 })
}

// expectResumed brings the people back, and checks that the round goes on from no earlier than its kill.
func (r *roundInPlay) expectResumed(t *testing.T, server *host.Host) {
	t.Helper()
	if slices.ContainsFunc(received[*protocol.State](r.before[0]), isResult) {
		t.Fatal("the round ended before the release stopped")
	}
	for seat, person := range r.people {
		p := person.join(t, server, &protocol.Join{Room: r.room})
		r.after = append(r.after, p)
		if joined := await(p, "a seat", anything[*protocol.Joined]); int(joined.Seat) != seat+1 {
			t.Errorf("%s came back to seat %d, and had %d", joined.Name, joined.Seat, seat+1)
		}
	}
	got, was := await(r.after[0], "the round to go on", inPlay), r.afterKill
	if got.Round != was.Round || got.Map != was.Map || got.TicksLeft > was.TicksLeft || deaths(got) < deaths(was) {
		t.Errorf("round %d on %s, with %d ticks left and %d deaths, went on as round %d on %s, with %d and %d",
			was.Round, was.Map, was.TicksLeft, deaths(was), got.Round, got.Map, got.TicksLeft, deaths(got))
	}
}

// expectStored waits for the round's end. The database must have the result that was shown, and each kill once.
func (r *roundInPlay) expectStored(t *testing.T, home *host.Host) {
	t.Helper()
	expectStoredAsShown(t, home, r.room, await(r.after[0], "the result", isResult))
}

func expectStoredAsShown(t *testing.T, home *host.Host, room string, result *protocol.State) {
	t.Helper()
	const match = `(SELECT min(match_id) FROM match_results WHERE room = ?1)`
	// In a cluster, a kill may be stored after its result.
	host.Eventually(t, "the result of "+room+" and its kills", func() bool {
		return home.Count(`SELECT count(*) FROM kill_log WHERE match_id = `+match, room) >= int(deaths(result))
	})
	var rows, victims []string
	kills := 0
	for _, s := range result.Scores {
		name := s.Name
		if s.Bot || s.Guest {
			name = fmt.Sprint("bot:", map[bool]int{true: 1}[s.Bot])
		}
		rows = append(rows, fmt.Sprintf("%s finished:1 place:%d %d/%d", name, s.Place, s.Kills, s.Deaths))
		victims = append(victims, slices.Repeat([]string{name}, int(s.Deaths))...)
		kills += int(s.Kills)
	}
	db := home.DB()
	for query, shown := range map[string][]string{
		`SELECT format('%s finished:%d place:%d %d/%d', coalesce(name, 'bot:' || bot), finished, place, kills, deaths) FROM match_results WHERE`: rows,
		`SELECT coalesce(victim, 'bot:' || victim_bot) FROM kill_log WHERE`:                                                                      victims,
	} {
		stored := texts(t, db, query+` match_id = `+match+` ORDER BY 1`, room)
		if !slices.Equal(stored, slices.Sorted(slices.Values(shown))) {
			t.Errorf("%s\ngives %q,\nand the players saw %q", query, stored, shown)
		}
	}
	// The log cannot tell a bot's kill of itself, which scores nothing, from its kill of another.
	if stored := home.Count(`SELECT count(*) FROM kill_log WHERE killer_bot IS NOT NULL AND match_id = `+match, room); stored < kills {
		t.Errorf("%d stored deaths have a killer, and the players saw %d kills", stored, kills)
	}
}
