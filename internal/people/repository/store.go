package repository

import (
	"context"
	"net/netip"

	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/store"
)

// Store is the part of [store.Store] that every node has, with link codes and replays.
type Store interface {
	asked
	noted
	// Replay refuses with "not_found" or "damaged".
	Replay(ctx context.Context, id string) (*recording.Recording, error)
	// Health is nil, or says why writes are waiting. It never blocks.
	Health() error
}

// asked are the methods that wait for the home. Each takes a context first and returns an
// error last. Their names, and their other values as JSON, pass between releases.
type asked interface {
	Find(ctx context.Context, c store.Credential) (store.Account, error)
	ByID(ctx context.Context, id int64) (store.Account, error)
	Named(ctx context.Context, name string) (store.Account, error)
	CheckFree(ctx context.Context, name string) error
	Register(ctx context.Context, name string, bot bool, c store.Credential) (store.Account, error)
	Rename(ctx context.Context, id int64, name string) error
	RenameAndHold(ctx context.Context, id int64, name string) error
	SetIgnored(ctx context.Context, id, other int64, ignored bool) error
	Export(ctx context.Context, id int64) ([]byte, error)
	Delete(ctx context.Context, id int64) error

	Devices(ctx context.Context, id int64) ([]store.Device, error)
	Link(ctx context.Context, id int64, c store.Credential) (store.Account, error)
	Unlink(ctx context.Context, id, deviceID int64) error
	Merge(ctx context.Context, from, into int64) error
	SetRecoveryCode(ctx context.Context, deviceID int64, code string) error
	FindRecoveryCode(ctx context.Context, code string) (id, deviceID int64, err error)
	SetLinkCode(ctx context.Context, id int64, code LinkCode) error
	LinkCode(ctx context.Context, id int64) (LinkCode, error)
	TakeLinkCode(ctx context.Context, text string) (id int64, code LinkCode, err error)

	Sanctions(ctx context.Context, player int64, addr netip.Addr) ([]store.Sanction, error)
	Impose(ctx context.Context, c store.Sanction) (stored bool, err error)

	Leaderboard(ctx context.Context, b store.Board) ([]store.Standing, error)
	Daily(ctx context.Context, q store.DailyQuery) (store.DailyBoard, error)
	ProfileFor(ctx context.Context, name string, viewer int64) (store.Profile, error)
	Replays(ctx context.Context, player int64) ([]store.RecentMatch, error)
	RoomRounds(ctx context.Context, name string, player int64) ([]store.Round, error)
}

// noted are the methods that never block.
type noted interface {
	SaveSetting(id int64, name, value string)
	Seen(id int64)
	LogAdmin(admin, action, target, detail string)
}
