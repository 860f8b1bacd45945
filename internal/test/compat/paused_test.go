package compat

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

const (
	// A round of this length leaves the bots time to kill, and a busy machine time to stop it.
	roundSeconds = 25
)

// A roundInPlay has an account, a guest and bots in it.
type roundInPlay struct {
	room   string
	pilot  account
	before *player
	// afterKill is a state that the release showed, in which someone had died.
	afterKill *protocol.State
	// after is the pilot on today's server.
	after *player
}

func deaths(state *protocol.State) (sum uint32) {
	for _, score := range state.Scores {
		sum += score.Deaths
	}
	return sum
}

// playUntilAKill returns in mid-round.
func playUntilAKill(t *testing.T, server *host.Host, room string) *roundInPlay {
	t.Helper()
	r := &roundInPlay{room: room, pilot: register(t, server, room+"_pilot")}
	r.before = startRound(t, server, &protocol.Join{Room: room, Seconds: roundSeconds, Bots: "insane", BotCount: 6}, r.pilot, account{})[0]
	r.afterKill = await(r.before, "a kill", func(s *protocol.State) bool { return inPlay(s) && deaths(s) > 0 })
	return r
}

// expectResumed brings both players back, and checks that the round goes on from no earlier than its kill.
func (r *roundInPlay) expectResumed(t *testing.T, server *host.Host) {
	t.Helper()
	if slices.ContainsFunc(received[*protocol.State](r.before), isResult) {
		t.Fatal("the round ended before the release stopped")
	}
	r.after = r.pilot.join(t, server, &protocol.Join{Room: r.room})
	guest := account{}.join(t, server, &protocol.Join{Room: r.room})
	for seat, p := range []*player{r.after, guest} {
		if joined := await(p, "a seat", anything[*protocol.Joined]); int(joined.Seat) != seat+1 {
			t.Errorf("%s came back to seat %d, and had %d", joined.Name, joined.Seat, seat+1)
		}
	}
	got, was := await(r.after, "the round to go on", inPlay), r.afterKill
	if got.Round != was.Round || got.Map != was.Map || got.TicksLeft > was.TicksLeft || deaths(got) < deaths(was) {
		t.Errorf("round %d on %s, with %d ticks left and %d deaths, went on as round %d on %s, with %d and %d",
			was.Round, was.Map, was.TicksLeft, deaths(was), got.Round, got.Map, got.TicksLeft, deaths(got))
	}
}

// expectStored waits for the round's end. The database must have the result that was shown, and each kill once.
func (r *roundInPlay) expectStored(t *testing.T, home *host.Host) {
	t.Helper()
	expectStoredAsShown(t, home, r.room, await(r.after, "the result", isResult))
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
