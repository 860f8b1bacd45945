package hud

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/test/churn"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func screenOf(frame *room.Frame, seat sim.Seat) string {
	terminal := vt.NewEmulator(80, 24)
	_, _ = terminal.Write(newViewer(frame.Room.Game, seat, 80, 24, look256).see(tick{frame: frame}))
	return terminal.String()
}

func TestTheScreenShowsTheStoredResultWhoeverComesAndGoes(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			churn.Run(t, seed, func(frame *room.Frame, stored []churn.Row) {
				rows, verdict := `Results`, "(A draw|The round is over)"
				for _, r := range stored[:min(len(stored), resultRows)] {
					change := `[a-z ]*`
					if r.Rated {
						change = regexp.QuoteMeta(fmt.Sprintf("%+d", r.RatingChange))
					}
					rows += fmt.Sprintf(`(?s:.*) %d %s +%d +%d +%d +%s%s +│`,
						r.Place, cmp.Or(r.Name, `\S+( \[bot\])?`), r.Points, r.Kills, r.Deaths, change, map[bool]string{true: " left"}[r.Left])
				}
				if i := slices.IndexFunc(stored, func(r churn.Row) bool { return r.Won }); i >= 0 {
					verdict = stored[i].Name + " wins!"
					if frame.Room.Mode.Teams {
						verdict = "(Blue|Red) wins!"
					}
				}
				screen := screenOf(frame, sim.Nobody)
				if !regexp.MustCompile(rows).MatchString(screen) || !regexp.MustCompile(verdict).MatchString(screen) {
					t.Fatalf("stored %+v, and shown\n%s", stored, screen)
				}
			})
		})
	}
}

func TestALongResultFitsAndKeepsThePlayersRow(t *testing.T) {
	frame := record(tanks.Game(), 0, 0, 1)[0].frame
	frame.Room.Phase, frame.Next, frame.Result = room.Results, room.MoreWaiting, &round.Result{Finished: true}
	for place := 1; place <= 30; place++ {
		standing := round.Standing{Player: round.Player{ID: int64(31 - place), Bot: true}, Name: fmt.Sprint("sixteen-letter", place), Place: place, Left: place > 3}
		frame.Result.Standings = append(frame.Result.Standings, standing)
		frame.Stakes = append(frame.Stakes, rating.Stake{Settled: true, Change: -1, Reduced: true})
	}
	screen := screenOf(frame, 1)
	for _, text := range []string{" 8 sixteen-letter8 [bot]", "► 30 sixteen-letter30 [bot]", "-1 left", "and 21 more", "count less.", "all are ready.", "R rematch"} {
		if !strings.Contains(screen, text) {
			t.Errorf("no %q in\n%s", text, screen)
		}
	}
}
