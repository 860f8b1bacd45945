package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// isBanned is SQL for whether the account in a table of players, given by its alias, is banned now.
func isBanned(players string) string {
	return fmt.Sprintf(`EXISTS (SELECT 1 FROM bans ban WHERE ban.player = %s.id AND (ban.until IS NULL OR ban.until > %d))`, players, time.Now().Unix())
}

// shownName is SQL for that account's name as others may see it.
func shownName(players string) string {
	return fmt.Sprintf(`iif(%s, '%s', %s.name)`, isBanned(players), plaintext.BannedName, players)
}

// Names returns what each of some accounts is shown as, even one that is merged, banned or deleted.
func (s *Store) Names(ctx context.Context, ids []int64) (spec.Names, error) {
	survivors := make([]int64, len(ids))
	for i, id := range ids {
		survivors[i] = s.ledger.merges.follow(id)
	}
	wanted, _ := json.Marshal(survivors) // numbers always encode
	found, err := pairs[int64](ctx, s.readers, `SELECT p.id, `+shownName("p")+` FROM players p WHERE p.id IN (SELECT value FROM json_each(?))`, string(wanted))
	names := spec.Names{}
	for i, id := range ids {
		names[id] = cmp.Or(found[survivors[i]], plaintext.DeletedName)
	}
	return names, err
}
