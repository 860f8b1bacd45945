package request

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/store"
)

func TestStatsPrintsAGamesChartsInASCII(t *testing.T) {
	day := time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)
	got := charts(store.GameStats{Game: "tanks", Rating: 1016, Kills: 10, Charts: store.Charts{
		RatingHistory: []store.ChartPoint{{Ended: day, Rounds: 1, Value: 1016}},
		Weapons:       []store.WeaponKills{{Weapon: "shell", Kills: 8}},
		Rivals:        []store.Rivalry{{Name: "bob", Wins: 1, Kills: 3, Deaths: 2}},
	}})
	const want = `
tanks rating: 1016 after 1 round
     |
     |
1016 |'''''''''''''''''''''''''''''
     |
     |
      2 Mar 2026

tanks kills by weapon
WEAPON   KILLS
shell    8      ########################
unknown  2      ######

tanks against each rival
RIVAL  WON  LOST  DRAWN  KILLS  DEATHS
bob    1    0     0      3      2
`
	if got != want {
		t.Errorf("got %s", got)
	}
}
