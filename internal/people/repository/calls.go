package repository

import (
	"context"
	"encoding/json"
	"net/netip"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/store"
)

// remoteCalls is [asked], by request to the home.
type remoteCalls struct{ node *cluster.Node }

type values = []any

// ask fills in what the results point to.
func (r remoteCalls) ask(ctx context.Context, method string, args values, results ...any) error {
	wait := askTime
	if method == "Export" {
		wait = fileTime
	}
	answer, err := call[question[any], json.RawMessage](ctx, r.node, wait, askTopic, question[any]{method, args})
	if err != nil {
		return err
	}
	return json.Unmarshal(answer, &results)
}

func ask[A any](ctx context.Context, r remoteCalls, method string, args ...any) (answer A, err error) {
	err = r.ask(ctx, method, args, &answer)
	return answer, err
}

func (r remoteCalls) Find(ctx context.Context, c store.Credential) (store.Account, error) {
	return ask[store.Account](ctx, r, "Find", c)
}

func (r remoteCalls) ByID(ctx context.Context, id int64) (store.Account, error) {
	return ask[store.Account](ctx, r, "ByID", id)
}

func (r remoteCalls) Named(ctx context.Context, name string) (store.Account, error) {
	return ask[store.Account](ctx, r, "Named", name)
}

func (r remoteCalls) CheckFree(ctx context.Context, name string) error {
	return r.ask(ctx, "CheckFree", values{name})
}

func (r remoteCalls) Register(ctx context.Context, name string, bot bool, c store.Credential) (store.Account, error) {
	return ask[store.Account](ctx, r, "Register", name, bot, c)
}

func (r remoteCalls) Rename(ctx context.Context, id int64, name string) error {
	return r.ask(ctx, "Rename", values{id, name})
}

func (r remoteCalls) RenameAndHold(ctx context.Context, id int64, name string) error {
	return r.ask(ctx, "RenameAndHold", values{id, name})
}

func (r remoteCalls) SetIgnored(ctx context.Context, id, other int64, ignored bool) error {
	return r.ask(ctx, "SetIgnored", values{id, other, ignored})
}

func (r remoteCalls) Export(ctx context.Context, id int64) ([]byte, error) {
	return ask[[]byte](ctx, r, "Export", id)
}

func (r remoteCalls) Delete(ctx context.Context, id int64) error {
	return r.ask(ctx, "Delete", values{id})
}

func (r remoteCalls) Devices(ctx context.Context, id int64) ([]store.Device, error) {
	return ask[[]store.Device](ctx, r, "Devices", id)
}

func (r remoteCalls) Link(ctx context.Context, id int64, c store.Credential) (store.Account, error) {
	return ask[store.Account](ctx, r, "Link", id, c)
}

func (r remoteCalls) Unlink(ctx context.Context, id, deviceID int64) error {
	return r.ask(ctx, "Unlink", values{id, deviceID})
}

func (r remoteCalls) Merge(ctx context.Context, from, into int64) error {
	return r.ask(ctx, "Merge", values{from, into})
}

func (r remoteCalls) SetRecoveryCode(ctx context.Context, deviceID int64, code string) error {
	return r.ask(ctx, "SetRecoveryCode", values{deviceID, code})
}

func (r remoteCalls) FindRecoveryCode(ctx context.Context, code string) (id, deviceID int64, err error) {
	err = r.ask(ctx, "FindRecoveryCode", values{code}, &id, &deviceID)
	return id, deviceID, err
}

func (r remoteCalls) SetLinkCode(ctx context.Context, id int64, code LinkCode) error {
	return r.ask(ctx, "SetLinkCode", values{id, code})
}

func (r remoteCalls) LinkCode(ctx context.Context, id int64) (LinkCode, error) {
	return ask[LinkCode](ctx, r, "LinkCode", id)
}

func (r remoteCalls) TakeLinkCode(ctx context.Context, text string) (id int64, code LinkCode, err error) {
	err = r.ask(ctx, "TakeLinkCode", values{text}, &id, &code)
	return id, code, err
}

func (r remoteCalls) Sanctions(ctx context.Context, player int64, addr netip.Addr) ([]store.Sanction, error) {
	return ask[[]store.Sanction](ctx, r, "Sanctions", player, addr)
}

func (r remoteCalls) Impose(ctx context.Context, c store.Sanction) (stored bool, err error) {
	return ask[bool](ctx, r, "Impose", c)
}

func (r remoteCalls) Leaderboard(ctx context.Context, b store.Board) ([]store.Standing, error) {
	return ask[[]store.Standing](ctx, r, "Leaderboard", b)
}

func (r remoteCalls) Daily(ctx context.Context, q store.DailyQuery) (store.DailyBoard, error) {
	return ask[store.DailyBoard](ctx, r, "Daily", q)
}

func (r remoteCalls) ProfileFor(ctx context.Context, name string, viewer int64) (store.Profile, error) {
	return ask[store.Profile](ctx, r, "ProfileFor", name, viewer)
}

func (r remoteCalls) Replays(ctx context.Context, player int64) ([]store.RecentMatch, error) {
	return ask[[]store.RecentMatch](ctx, r, "Replays", player)
}

func (r remoteCalls) RoomRounds(ctx context.Context, name string, player int64) ([]store.Round, error) {
	return ask[[]store.Round](ctx, r, "RoomRounds", name, player)
}
