package store

import (
	"context"
	"time"
)

// MaxListedSanctions bounds [Store.ListSanctions]. The views have them all.
const MaxListedSanctions = 1000

// A ListedSanction is a ban or a mute, as admins see it.
type ListedSanction struct {
	// Kind is "ban" or "mute".
	Kind string `json:"kind"`
	// Target is a name or a range of addresses. It is empty for an account that its player has deleted.
	Target string `json:"target"`
	// Until is zero for good.
	Until     time.Time `json:"until,omitzero"`
	Reason    string    `json:"reason"`
	Newcomers bool      `json:"newcomers"`
}

// ListSanctions returns the stored ones that are in force, bans first.
func (s *Store) ListSanctions(ctx context.Context) ([]ListedSanction, error) {
	// The view active_mutes has the same year 2200 for a mute that is for good.
	return list(ctx, s.readers, func(c *ListedSanction) []any {
		return []any{&c.Kind, &c.Target, unixTime{&c.Until}, &c.Reason, &c.Newcomers}
	}, `SELECT kind, target, iif(until < 7258118400, until, NULL), reason, newcomers FROM (
			SELECT 'ban' AS kind, coalesce(p.name, b.address) AS target, until, reason, spares > 0 AS newcomers FROM bans b LEFT JOIN players p ON p.id = b.player
			UNION ALL SELECT 'ban', '', until, '', FALSE FROM kept_bans GROUP BY player
			UNION ALL SELECT 'mute', name, muted_until, mute_reason, FALSE FROM players WHERE muted_until IS NOT NULL
			UNION ALL SELECT 'mute', address, until, reason, spares > 0 FROM muted_addresses)
		WHERE until IS NULL OR until > ? ORDER BY kind, target = '', target COLLATE NOCASE LIMIT ?`, time.Now().Unix(), MaxListedSanctions)
}
