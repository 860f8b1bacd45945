package arcade

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// Lobby returns the public rooms, and the people who are online and not ignored.
func (v *Visit) Lobby() ([]room.Info, []room.Person, error) {
	if err := v.Payer().Spend(limits.ListRooms); err != nil {
		return nil, nil, err
	}
	online := slices.DeleteFunc(v.Arcade.Reports.Online(), func(p room.Person) bool { return v.Record().Ignores(p.ID) })
	return v.Arcade.Reports.PublicRooms(), online, nil
}

// Leaderboard returns the standings of a game.
func (v *Visit) Leaderboard(ctx context.Context, board store.Board) ([]store.Standing, error) {
	if err := v.Payer().Spend(limits.Report); err != nil {
		return nil, err
	}
	return v.Arcade.Reports.Leaderboard(ctx, board)
}

// Daily returns a day's board.
func (v *Visit) Daily(ctx context.Context, query store.DailyQuery) (store.DailyBoard, error) {
	if err := v.Payer().Spend(limits.Report); err != nil {
		return store.DailyBoard{}, err
	}
	return v.Arcade.Reports.Daily(ctx, query)
}

// Profile returns a player's stats.
func (v *Visit) Profile(ctx context.Context, name string) (store.Profile, error) {
	if err := v.Payer().Spend(limits.Report); err != nil {
		return store.Profile{}, err
	}
	return v.Arcade.Reports.Profile(ctx, name, v.Person().ID)
}
