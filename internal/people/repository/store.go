package repository

import (
	"context"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/store"
	"github.com/hovershell/hovershell/store/query"
)

//go:generate go run ../../tools/storecalls ../../..

// Store is the part of [store.Store] that every node has, with link codes, admins' sessions and replays.
type Store interface {
	Calls
	QueuedWrites
	// Replay refuses with "not_found" or "damaged".
	Replay(ctx context.Context, id string) (*recording.Recording, error)
	// Saved returns nil once the queued writes so far would outlast a power cut.
	Saved(ctx context.Context) error
	// Health is nil, or says why writes are waiting. It never blocks.
	Health() error
}

// Calls are the methods that wait for the database. Each takes a context first, and returns an
// error last. After adding one, run go generate here, which writes its call between nodes.
// That call takes the names of the method, its arguments and its results, so keep released ones.
type Calls interface {
	Find(ctx context.Context, credential store.Credential) (account store.Account, err error)
	ByID(ctx context.Context, id int64) (account store.Account, err error)
	Named(ctx context.Context, name string) (account store.Account, err error)
	CheckFree(ctx context.Context, name string) error
	Register(ctx context.Context, name string, bot bool, credential store.Credential) (account store.Account, err error)
	Rename(ctx context.Context, id int64, name string) error
	RenameAndHold(ctx context.Context, id int64, name string) error
	SetIgnored(ctx context.Context, id, other int64, ignored bool) error
	SetFollowed(ctx context.Context, id, other int64, followed bool) (stored bool, err error)
	Following(ctx context.Context, id int64) (names []string, err error)
	Followers(ctx context.Context, id int64) (followers []int64, err error)
	Export(ctx context.Context, id int64) (file []byte, err error)
	Delete(ctx context.Context, id int64) error
	DeleteOwn(ctx context.Context, id int64) error

	Devices(ctx context.Context, id int64) (devices []store.Device, err error)
	Link(ctx context.Context, id int64, credential store.Credential) (account store.Account, err error)
	Unlink(ctx context.Context, id, device int64) error
	Merge(ctx context.Context, from, into int64) error
	SetRecoveryCode(ctx context.Context, device int64, code string) error
	FindRecoveryCode(ctx context.Context, code string) (id, device int64, err error)
	SetLinkCode(ctx context.Context, id int64, code LinkCode) error
	LinkCode(ctx context.Context, id int64) (code LinkCode, err error)
	TakeLinkCode(ctx context.Context, text string) (id int64, code LinkCode, err error)

	AddAdminLink(ctx context.Context, key, link string) (grant AdminGrant, err error)
	StartAdminSession(ctx context.Context, link, session string) (grant AdminGrant, err error)
	AdminSession(ctx context.Context, session string) (grant AdminGrant, err error)
	EndAdminSession(ctx context.Context, session string) error
	RevokeAdminKey(ctx context.Context, key string) error

	Sanctions(ctx context.Context, player int64, addr netip.Addr) (sanctions []store.Sanction, err error)
	Impose(ctx context.Context, sanction store.Sanction) (stored bool, err error)
	KeptBan(ctx context.Context, credential store.Credential) (ban store.Sanction, err error)
	LiftKeptBan(ctx context.Context, name string) error
	ListSanctions(ctx context.Context) (sanctions []store.ListedSanction, err error)
	ChatLog(ctx context.Context, query store.ChatQuery) (lines []store.ChatLine, err error)
	FindLine(ctx context.Context, id string) (line store.ChatLine, err error)
	RemoveLines(ctx context.Context, line string, speaker int64) error
	HideLines(ctx context.Context, speakers []int64) error
	AddReport(ctx context.Context, report store.NewReport) (id int64, err error)
	Reports(ctx context.Context, closed bool) (reports []store.Report, err error)
	Report(ctx context.Context, id int64) (report store.Report, err error)
	CloseReport(ctx context.Context, id int64) (reporter, reported int64, err error)
	MOTD(ctx context.Context) (motd store.MOTD, err error)
	SetMOTD(ctx context.Context, motd store.MOTD) error
	AdminLog(ctx context.Context, all bool) (lines []store.LoggedAction, err error)

	AddToInbox(ctx context.Context, player int64, message store.Message) (id int64, err error)
	WaitingMessages(ctx context.Context, player int64) (messages []store.Message, err error)
	RemoveFromInbox(ctx context.Context, ids []int64) error
	ShowNotices(ctx context.Context, player int64, within time.Duration) (messages []store.Message, err error)
	LobbyChat(ctx context.Context) (messages []store.Message, err error)

	Leaderboard(ctx context.Context, board store.Board) (standings []store.LeaderboardRow, err error)
	Runs(ctx context.Context, query store.RunQuery) (ranking store.Ranking, err error)
	Ghost(ctx context.Context, query store.GhostQuery) (ghost store.Ghost, err error)
	PersonalBests(ctx context.Context, name string) (bests []store.PersonalBest, err error)
	Profile(ctx context.Context, name string, viewer int64) (profile store.Profile, err error)
	Progress(ctx context.Context, id int64) (record progress.Record, err error)
	KeepProgress(ctx context.Context, guest, account int64) error
	Lately(ctx context.Context, limit int, hidden, as string) (lately store.Lately, err error)
	Replays(ctx context.Context, player int64) (matches []store.RecentMatch, err error)
	ReplayNames(ctx context.Context, id string) (names map[int]string, err error)
	InListedTournament(ctx context.Context, replay string) (listed bool, err error)
	RoomRounds(ctx context.Context, name string, of store.RoundsOf, player int64) (rounds []store.Round, err error)
	Query(ctx context.Context, text string) (table query.Table, err error)
}

// QueuedWrites are the methods that never block.
type QueuedWrites interface {
	SaveSetting(id int64, name, value string)
	Seen(id int64)
	CountVisit(count store.VisitCount)
	LogAdmin(line store.AdminLine)
}
