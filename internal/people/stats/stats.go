package stats

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	defaultStandings = 20
	maxStandings     = 100
)

// A Reporter reads one server's state.
type Reporter struct {
	People *accounts.Directory
	Hub    *hub.Hub
	Store  repository.Store
	Log    *slog.Logger
	Nodes  Nodes
	// BytesSent counts what this process has sent its visitors.
	BytesSent func() int64
}

// Leaderboard returns the standings of a game, by default the first game's top 20.
func (r Reporter) Leaderboard(ctx context.Context, board store.Board) ([]store.LeaderboardRow, error) {
	if err := r.Hub.Check(room.Request{Options: spec.Options{Game: board.Game}}); err != nil {
		return nil, err
	}
	if board.Limit < 0 || board.Limit > maxStandings {
		return nil, refusal.New("bad_option", "A leaderboard has 1 to %d rows.", maxStandings)
	}
	if board.Offset < 0 {
		return nil, refusal.New("bad_option", "The offset is 0 or more.")
	}
	board.Game = cmp.Or(board.Game, r.Hub.Games()[0].Name)
	board.Limit = cmp.Or(board.Limit, defaultStandings)
	standings, err := r.Store.Leaderboard(ctx, board)
	return standings, store.Refusal(r.Log, err)
}

// Profile returns a player's stats, or refuses with the code "not_found".
func (r Reporter) Profile(ctx context.Context, name string, viewer int64) (store.Profile, error) {
	profile, err := r.Store.Profile(ctx, name, viewer)
	return profile, store.Refusal(r.Log, err)
}

// Replays returns an account's latest rounds that have one.
func (r Reporter) Replays(ctx context.Context, account int64) ([]store.RecentMatch, error) {
	if account <= 0 {
		return nil, refusal.New("guest", "You have no account yet, so no replays are listed for you: play once with an SSH key to get one.")
	}
	matches, err := r.Store.Replays(ctx, account)
	return matches, store.Refusal(r.Log, err)
}
