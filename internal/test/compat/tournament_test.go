package compat

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

// A tournament is a knockout of three, paused before its final.
type tournament struct {
	organiser terminal.Key
	entrants  []account
}

// Nobody moves, so each match is two drawn rounds, and the higher seed wins it.
const playedMatches = `SELECT count(DISTINCT number) FROM tournament_matches WHERE tournament = 'cup' AND decision = 'seed'`

func startTournament(t *testing.T, server *host.Host, organiser terminal.Key) *tournament {
	t.Helper()
	cup := &tournament{organiser, []account{register(t, server, "first"), register(t, server, "second"), register(t, server, "third")}}
	command(t, server, organiser, "tournament", "create", "cup", "--game", "tanks", "--time", "1s")
	players := cup.attend(t, server)
	// The first seed has a bye, and stays away so that the final cannot start.
	check(t, players[0].Close())
	command(t, server, organiser, "tournament", "start", "cup")
	host.Eventually(t, "the first match", func() bool { return server.Count(playedMatches) == 1 })
	command(t, server, organiser, "tournament", "pause", "cup")
	for _, p := range players[1:] {
		check(t, p.Close())
	}
	return cup
}

func (cup *tournament) attend(t *testing.T, server *host.Host) (players []*player) {
	t.Helper()
	for _, entrant := range cup.entrants {
		p := entrant.join(t, server, &protocol.Join{Tournament: "cup"})
		await(p, "the bracket", anything[*protocol.TournamentStatus])
		players = append(players, p)
	}
	return players
}

func (cup *tournament) expectToGoOn(t *testing.T, server *host.Host) {
	t.Helper()
	cup.entrants = cup.entrants[:2] // the third is out
	finalists := cup.attend(t, server)
	command(t, server, cup.organiser, "tournament", "resume", "cup")
	await(finalists[0], "the final", inPlay)
	host.Eventually(t, "the final's result", func() bool { return server.Count(playedMatches) == 2 })
	if server.Count(`SELECT count(*) FROM tournament_results WHERE state = 'done' AND (name, place) IN (VALUES ('first', 1), ('second', 2), ('third', 3))`) != 3 {
		t.Errorf("the tournament ended as\n%s", command(t, server, cup.organiser, "tournament", "show", "cup"))
	}
}
