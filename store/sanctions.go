package store

import (
	"context"
	"database/sql"
	"errors"
	"net/netip"
	"slices"
	"time"
)

// A Sanction is a ban or a mute, of either an account or a range of addresses.
// A mute always has an end.
type Sanction struct {
	Player  int64        `json:"player,omitzero"`
	Address netip.Prefix `json:"address,omitzero"`
	// Until is zero for a ban that is for good.
	Until  time.Time `json:"until,omitzero"`
	Reason string    `json:"reason,omitzero"`
	Mute   bool      `json:"mute,omitzero"`
	// Newcomers limits that of an address to guests, and accounts made after it.
	Newcomers bool `json:"newcomers,omitzero"`

	spares int64 // the highest ID that is no newcomer's
}

// A queuedSanction has all of one where JSON can see it.
type queuedSanction struct {
	Sanction
	Spares int64 `json:"spares,omitzero"`
}

func (q *queuedSanction) whole() Sanction {
	c := q.Sanction
	c.spares = q.Spares
	return c
}

// InForce reports whether the sanction has not yet ended.
func (c Sanction) InForce() bool { return c.Until.IsZero() || c.Until.After(time.Now()) }

func (c Sanction) writeKey() writeKey {
	return writeKey{player: c.Player, address: c.Address, sanction: true, mute: c.Mute}
}

func (c Sanction) covers(player int64, addr netip.Addr) bool {
	return c.Player > 0 && c.Player == player || c.Address.Contains(addr) && (player <= 0 || player > c.spares)
}

// Impose replaces any sanction of the same kind and target. One that has ended
// lifts it. It counts at once, also when the database takes no writes: then
// stored is false, and it waits in the file.
func (s *Store) Impose(ctx context.Context, c Sanction) (stored bool, err error) {
	c.Address = canonical(c.Address)
	if c.Player == 0 && !c.Address.IsValid() {
		return false, errors.New("a sanction needs an account or an address")
	}
	if c.Newcomers {
		if err := s.readers.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM players`).Scan(&c.spares); err != nil {
			return false, err
		}
	}
	w := &write{Sanction: &queuedSanction{c, c.spares}}
	s.queue.add(w)
	stored, _ = s.queue.await(context.WithoutCancel(ctx), true) // it holds wherever it waits
	if !c.Mute {
		s.boards.forget()
	}
	if stored && w.rejected != nil {
		return false, w.rejected
	}
	return stored, nil
}

func (c Sanction) save(tx *sql.Tx) (err error) {
	table, until := "bans", deadline(c.Until)
	if c.Mute {
		table = "muted_addresses"
	}
	switch {
	case c.Mute && c.Player != 0:
		until.Valid = c.InForce()
		_, err = tx.Exec(`UPDATE players SET muted_until = ?, mute_reason = ? WHERE id = ?`, until, c.Reason, c.Player)
	case c.Player != 0 && c.InForce():
		_, err = tx.Exec(`REPLACE INTO bans (player, until, reason) SELECT id, ?, ? FROM players WHERE id = ?`, until, c.Reason, c.Player)
	case c.Player != 0:
		_, err = tx.Exec(`DELETE FROM bans WHERE player = ?`, c.Player)
	case c.InForce():
		_, err = tx.Exec(`REPLACE INTO `+table+` (address, low, high, until, reason, spares) VALUES (?, ?, ?, ?, ?, ?)`,
			c.Address.String(), c.Address.Addr().AsSlice(), highest(c.Address), until, c.Reason, c.spares)
	default:
		_, err = tx.Exec(`DELETE FROM `+table+` WHERE address = ?`, c.Address.String())
	}
	return err
}

const sanctionsQuery = `
	SELECT coalesce(player, 0), coalesce(address, ''), until, reason, spares, FALSE FROM bans
	WHERE player = ?1 OR (low <= ?2 AND high >= ?2 AND length(low) = length(?2))
	UNION ALL SELECT 0, address, until, reason, spares, TRUE FROM muted_addresses
	WHERE low <= ?2 AND high >= ?2 AND length(low) = length(?2)`

// Sanctions returns those in force on a player at an address, either of which
// may be zero, the longest first. An account's own mute is in its [Account].
func (s *Store) Sanctions(ctx context.Context, player int64, addr netip.Addr) ([]Sanction, error) {
	addr = addr.Unmap()
	// These are read first, so that one that is stored meanwhile is not missed.
	queued := s.queue.queuedSanctions()
	all, err := list(ctx, s.readers, func(c *Sanction) []any {
		return []any{&c.Player, prefixText{&c.Address}, unixTime{&c.Until}, &c.Reason, &c.spares, &c.Mute}
	}, sanctionsQuery, player, addr.AsSlice())
	for _, newer := range queued {
		all = append(slices.DeleteFunc(all, func(c Sanction) bool { return c.writeKey() == newer.writeKey() }), newer)
	}
	all = slices.DeleteFunc(all, func(c Sanction) bool { return !c.InForce() || !c.covers(player, addr) || c.Mute && c.Player != 0 })
	slices.SortFunc(all, func(a, b Sanction) int {
		if a.Until.IsZero() || b.Until.IsZero() { // the zero time is the earliest, and stands for never
			return a.Until.Compare(b.Until)
		}
		return b.Until.Compare(a.Until)
	})
	return all, err
}

func (q *queue) queuedSanctions() (all []Sanction) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, n := range q.sanctions {
		all = append(all, n.Sanction.whole())
	}
	return all
}

// prefixText scans a range of addresses, and empty text into the zero range.
type prefixText struct{ *netip.Prefix }

func (p prefixText) Scan(value any) error {
	text, _ := value.(string)
	return p.UnmarshalText([]byte(text))
}

// canonical gives each range one spelling, with IPv4 as IPv4.
func canonical(p netip.Prefix) netip.Prefix {
	if p = p.Masked(); p.Addr().Is4In6() {
		return netip.PrefixFrom(p.Addr().Unmap(), p.Bits()-96)
	}
	return p
}

// highest is the last address in p.
func highest(p netip.Prefix) []byte {
	address := p.Addr().AsSlice()
	for bit := p.Bits(); bit < 8*len(address); bit++ {
		address[bit/8] |= 0x80 >> (bit % 8)
	}
	return address
}
