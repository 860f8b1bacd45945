package churn

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
)

// A Row is one of match_results. A guest or a built-in bot has no name there.
type Row struct {
	Name                                       string
	Place, Points, Kills, Deaths, RatingChange int
	Won, Left, Rated                           bool
}

// checkStored compares a frame's result with the views, and returns its rows.
func checkStored(t *testing.T, dir string, frame *room.Frame) (stored []Row) {
	db, err := sql.Open("sqlite", filepath.Join(dir, "hovershell.db"))
	must(t, err)
	defer db.Close()
	result := frame.Result
	rows, err := db.Query(`
		SELECT coalesce(name, ''), place, points, kills, deaths, rating_change, won, left_early, rated,
			(SELECT count(*) FROM kill_log WHERE match_id = ?1 AND killer = name),
			(SELECT count(*) FROM kill_log WHERE match_id = ?1 AND victim = name)
		FROM match_results WHERE match_id = ?1 AND room = ?2`, result.ID, frame.Room.Name)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var r Row
		var kills, deaths int
		must(t, rows.Scan(&r.Name, &r.Place, &r.Points, &r.Kills, &r.Deaths, &r.RatingChange, &r.Won, &r.Left, &r.Rated, &kills, &deaths))
		stored = append(stored, r)
		if r.Name != "" && (kills != r.Kills || deaths != r.Deaths) {
			t.Errorf("%+v has %d kills and %d deaths in the log", r, kills, deaths)
		}
		if result.Room.Game == "tanks" && r.Points != r.Kills {
			t.Errorf("a tank's points are not its kills: %+v", r)
		}
		if r.Left && r.Won {
			t.Errorf("a leaver won: %+v", r)
		}
	}
	must(t, rows.Err())
	if len(stored) != len(result.Standings) {
		t.Fatalf("stored %+v for %+v", stored, result.Standings)
	}
	for i, s := range result.Standings {
		want := Row{"", s.Place, s.Points, s.Kills, s.Deaths, frame.Stakes[i].Change, s.Won, s.Left, frame.Stakes[i].Unrated == ""}
		if s.ID > 0 {
			want.Name = s.Name
		}
		if stored[i] != want {
			t.Errorf("stored %+v for %+v", stored[i], want)
		}
	}
	return stored
}
