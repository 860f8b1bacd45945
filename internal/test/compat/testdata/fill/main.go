// Command fill writes some of everything to a data folder. It is compiled
// against a release, so this file uses only what the first one exported.
//
//	fill DIR ADA-KEY BANNED-KEY BOB-TOKEN
package main

import (
	"context"
	"log"
	"log/slog"
	"net/netip"
	"os"
	"time"

	"github.com/hovershell/hovershell/store"
)

// later is what another file of this folder adds, for a release that has more.
var later = func(s *store.Store, player int64) {}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	ctx, now := context.Background(), time.Now()
	s, err := store.Open(os.Args[1], slog.Default())
	check(err)
	register := func(name string, bot bool, kind store.CredentialKind, secret string) store.Party {
		account, err := s.Register(ctx, name, bot, store.Credential{Kind: kind, Secret: secret, Label: name + "'s"})
		check(err)
		return store.Party{ID: account.ID, Bot: bot}
	}
	ada, eve := register("ada", false, store.Key, os.Args[2]), register("eve", false, store.Key, os.Args[3])
	bob, zoe := register("bob", false, store.Token, os.Args[4]), register("Zoë", false, store.Token, "zoe")
	rusty, gone := register("rusty", true, store.Token, "rusty"), register("gone", false, store.Token, "gone")
	guest, builtIn := store.Party{}, store.Party{Bot: true}

	_, err = s.Link(ctx, ada.ID, store.Credential{Kind: store.Token, Secret: "phone", Label: "phone"})
	check(err)
	s.SaveSetting(bob.ID, "volume", "3")
	check(s.SetIgnored(ctx, bob.ID, eve.ID, true))
	check(s.Mute(ctx, bob.ID, time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)))
	check(s.AddBan(ctx, store.Ban{Player: eve.ID, Reason: "spam"}))
	check(s.AddBan(ctx, store.Ban{Address: netip.MustParsePrefix("203.0.113.0/24"), Until: now.Add(time.Hour), Reason: "flood"}))
	check(s.AddBan(ctx, store.Ban{Address: netip.MustParsePrefix("2001:db8::/32"), Until: now.Add(-time.Hour), Reason: "over"}))
	s.LogAdmin("root", "ban", "eve", "spam")
	s.LogAdmin("root", "mute", "bob", "")

	// Players are listed best first. Each kills the next, and the last leaves
	// a round that is cut short. Only snakes is played in private.
	for i, round := range []struct {
		game, mode       string
		public, finished bool
		daysAgo          int
		players          []store.Party
	}{
		{"tanks", "deathmatch", true, true, 30, []store.Party{bob, ada, gone, eve}},
		{"tanks", "deathmatch", true, true, 0, []store.Party{ada, zoe, guest, builtIn}},
		{"tanks", "teams", true, true, 0, []store.Party{ada, bob, rusty, zoe}},
		{"tanks", "deathmatch", true, false, 0, []store.Party{zoe, bob}},
		{"snakes", "classic", true, true, 0, []store.Party{bob, ada}},
		{"snakes", "classic", false, true, 0, []store.Party{bob, ada, guest}},
	} {
		id, ended := int64(i+1), now.AddDate(0, 0, -round.daysAgo)
		match := store.Match{
			ID: id, Game: round.game, Mode: round.mode, Map: "quarry", Public: round.public, Finished: round.finished,
			Started: ended.Add(-3 * time.Minute), Ended: ended,
		}
		for n, party := range round.players {
			entry := store.Entry{Party: party, Place: n + 1, Points: 9 - n, Deaths: 1}
			if round.mode == "teams" {
				entry.Team, entry.Place = n%2+1, n%2+1
			}
			entry.Won = round.finished && entry.Place == 1
			if n+1 < len(round.players) {
				entry.Kills = 1
			} else {
				entry.Left = !round.finished
			}
			kill := store.Kill{Match: id, Seq: n + 1, Time: ended, Game: round.game, Public: round.public, Victim: party}
			if n > 0 {
				kill.Killer = &round.players[n-1]
			}
			s.RecordKill(kill)
			match.Players = append(match.Players, entry)
		}
		s.RecordMatch(match)
	}
	later(s, zoe.ID)
	check(s.Close())

	// Closing stored the results, which now lose a name.
	s, err = store.Open(os.Args[1], slog.Default())
	check(err)
	check(s.Delete(ctx, gone.ID))
	check(s.Close())
}
