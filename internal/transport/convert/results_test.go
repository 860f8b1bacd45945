package convert_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/churn"
	"github.com/hovershell/hovershell/internal/transport/convert"
)

func TestStatesShowTheStoredResultWhoeverComesAndGoes(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			churn.Run(t, 100+seed, func(frame *room.Frame, stored []churn.Row) {
				missing, seats := slices.Clone(stored), map[uint32]bool{}
				for _, s := range convert.State(frame, false).Scores {
					if seats[s.Seat] && s.Seat != 0 {
						t.Errorf("two rows have seat %d", s.Seat)
					}
					seats[s.Seat] = true
					if s.Rating == nil && s.Place == 0 && !s.Won {
						continue // has come for the next round
					}
					row := churn.Row{
						Name: s.Name, Place: int(s.Place), Points: int(s.Points), Kills: int(s.Kills), Deaths: int(s.Deaths),
						RatingChange: int(s.Rating.Change), Won: s.Won, Left: s.Left, Rated: s.Rating.Unrated == "",
					}
					if s.Guest || s.Bot {
						row.Name = ""
					}
					i := slices.Index(missing, row)
					if i < 0 {
						t.Fatalf("sent %+v, and stored %+v", row, stored)
					}
					missing = slices.Delete(missing, i, i+1)
				}
				if len(missing) > 0 {
					t.Errorf("not sent: %+v", missing)
				}
			})
		})
	}
}
