package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/ranks"
)

func (f *fixture) wantPage(t *testing.T, board Board, want string) {
	t.Helper()
	board.Game, board.Limit = "tanks", 2
	page, err := f.Leaderboard(t.Context(), board)
	check(t, err)
	got := ""
	for _, row := range page {
		got += fmt.Sprintf("%d:%s ", row.Rank, row.Name)
	}
	if got != want || page == nil {
		t.Errorf("%+v: got %q, want %q", board, got, want)
	}
}

func TestABoardIsReadFromAnOffsetOrAtAPlayersPage(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ranks.Fill(t, f.dir, 5)
	f.person("newcomer")
	f.wantPage(t, Board{Offset: 1}, "2:player2 3:player3 ")
	f.wantPage(t, Board{Offset: 4}, "5:player5 ")
	f.wantPage(t, Board{Offset: 1 << 30}, "")
	f.wantPage(t, Board{Player: "PLAYER4", Offset: 1}, "3:player3 4:player4 ")
	for _, name := range []string{"newcomer", "nobody"} {
		if _, err := f.Leaderboard(t.Context(), Board{Game: "tanks", Player: name}); !errors.Is(err, ErrNotFound) {
			t.Errorf("the page of %s: %v", name, err)
		}
	}
}

func TestOnlyALargeBoardIsKeptAndOnlyForAWhile(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ranks.Fill(t, f.dir, rowsPerSecondKept)
	keepUntil := func(until time.Time) {
		board := Board{Game: "tanks"}
		f.boards.kept[board] = wholeBoard{f.boards.kept[board].rows, until}
	}
	drop := func(player int) {
		_, err := f.admin.Exec(`DELETE FROM totals WHERE player = ?`, player)
		check(t, err)
	}
	f.wantPage(t, Board{Offset: 999}, "1000:player1000 ")
	keepUntil(time.Now().Add(time.Hour))
	drop(1)
	f.wantPage(t, Board{Offset: 999}, "1000:player1000 ")
	f.wantPage(t, Board{}, "1:player2 2:player3 ")
	keepUntil(time.Now())
	f.wantPage(t, Board{Offset: 998}, "999:player1000 ")
	drop(2)
	f.wantPage(t, Board{Offset: 997}, "998:player1000 ")
}
