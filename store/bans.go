package store

import (
	"context"
	"database/sql"
	"errors"
	"net/netip"
	"time"
)

// Ban keeps out an account or a range of addresses.
type Ban struct {
	Player  int64
	Address netip.Prefix
	Until   time.Time // zero is for good
	Reason  string
}

// AddBan bans b.Player and b.Address, whichever are set, replacing any earlier
// ban of the same.
func (s *Store) AddBan(ctx context.Context, b Ban) error {
	if b.Player == 0 && !b.Address.IsValid() {
		return errors.New("a ban needs a player or an address")
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		if b.Player != 0 {
			err := mustAffect(tx, errNoAccount, `REPLACE INTO bans (player, until, reason) SELECT id, ?, ? FROM players WHERE id = ?`,
				deadline(b.Until), b.Reason, b.Player)
			if err != nil {
				return err
			}
		}
		if !b.Address.IsValid() {
			return nil
		}
		return Sanction{Ban: Ban{Address: canonical(b.Address), Until: b.Until, Reason: b.Reason}}.save(tx)
	})
}

// RemoveBan lifts the ban of b.Player, and that of exactly b.Address. If
// neither is in force it returns [ErrNotFound].
func (s *Store) RemoveBan(ctx context.Context, b Ban) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return mustAffect(tx, refuse(ErrNotFound, "there is no such ban"),
			`DELETE FROM bans WHERE (player = ? OR address = ?) AND (until IS NULL OR until > ?)`,
			b.Player, canonical(b.Address).String(), time.Now().Unix())
	})
}

// FindBan returns the longest ban in force on a player or an address, either of
// which may be zero. If there is none it returns [ErrNotFound].
func (s *Store) FindBan(ctx context.Context, player int64, addr netip.Addr) (Ban, error) {
	all, err := s.Sanctions(ctx, player, addr)
	if err != nil {
		return Ban{}, err
	}
	for _, c := range all {
		if !c.Mute {
			return c.Ban, nil
		}
	}
	return Ban{}, refuse(ErrNotFound, "no ban is in force")
}

// Mute silences an account until the given time. The zero time ends that.
func (s *Store) Mute(ctx context.Context, id int64, until time.Time) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return mustAffect(tx, errNoAccount, `UPDATE players SET muted_until = ?, mute_reason = '' WHERE id = ?`, deadline(until), id)
	})
}

// LogAdmin records something that an admin did. The write is queued.
func (s *Store) LogAdmin(admin, action, target, detail string) {
	s.queue.exec(`INSERT INTO admin_log (time, admin, action, target, detail) VALUES (?, ?, ?, ?, ?)`,
		time.Now().Unix(), admin, action, target, detail)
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
