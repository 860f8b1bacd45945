package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// pastGuest starts the IDs of guests from earlier runs, which no live guest has.
const pastGuest = -1 << 50

// A storedBar has the names that queries use in the column barred.
type storedBar struct {
	ID      int64        `json:"ID"`
	Name    string       `json:"Name"`
	Address netip.Prefix `json:"Address"`
}

// KeepRoom stores a named room in place of any with its name, and never blocks.
// Of its guests, only their bars last.
func (s *Store) KeepRoom(k spec.Kept) {
	k.Score, k.GuestAt = nil, "" // the score is counted from the results
	k.Admitted = slices.DeleteFunc(slices.Clone(k.Admitted), func(id int64) bool { return id < 0 })
	if k.Owner.ID < 0 {
		k.Owner = spec.Someone{}
	}
	s.queue.add(&write{Room: &k})
}

func (l *ledger) saveRoom(tx *sql.Tx, k spec.Kept) error {
	k = l.merges.followKept(k)
	var bars []storedBar
	for _, bar := range k.Barred {
		if bar.ID > 0 {
			bar.Name = "" // an account's name is in one place
		}
		bars = append(bars, storedBar{bar.ID, bar.Name, bar.Address})
	}
	admitted, _ := json.Marshal(k.Admitted) // plain values
	barred, _ := json.Marshal(bars)
	address, _ := k.Address.MarshalText()
	_, err := tx.Exec(`
		INSERT OR REPLACE INTO rooms (name, id, game, mode, map, bots, bot_count, seats, round_ms, listed, owner, maker, address, used,
			locked, admitted, barred, score_since, options)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT id FROM players WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?)`,
		k.Name, k.ID, k.Game, k.Mode, k.Map, k.Bots, k.BotCount, k.Seats, k.RoundTime.Milliseconds(), k.Listed, k.Owner.ID, k.Maker,
		string(address), k.Used.Unix(), k.Locked, string(admitted), string(barred), k.ScoreSince, k.Extra)
	return err
}

// ForgetRoom is the reverse of [Store.KeepRoom]. The room's results stay.
func (s *Store) ForgetRoom(name string) { s.queue.add(&write{ForgetRoom: name}) }

// KeptRooms returns every named room, with the score of its stored rounds.
func (s *Store) KeptRooms(ctx context.Context) (rooms []spec.Kept, err error) {
	type row struct {
		spec.Kept
		address, admitted, barred string
	}
	queued := s.queue.find(func(w *write) bool { return w.Room != nil || w.ForgetRoom != "" })
	err = s.read(ctx, func(tx *sql.Tx) error {
		rows, err := list(ctx, tx, func(r *row) []any {
			return []any{
				&r.Name, &r.ID, &r.Game, &r.Mode, &r.Map, &r.Bots, &r.BotCount, &r.Seats, &r.RoundTime, &r.Extra, &r.Listed, &r.Owner.ID, &r.Owner.Name,
				&r.Maker, &r.address, unixTime{&r.Used}, &r.Locked, &r.admitted, &r.barred, &r.ScoreSince, &r.Rounds,
			}
		}, `SELECT r.name, r.id, game, mode, map, bots, bot_count, seats, round_ms * ?, options, listed, coalesce(owner, 0), coalesce(`+shownName("p")+`, ''),
				maker, address, used, locked, admitted,
				(SELECT json_group_array(json_set(value, '$.Name', coalesce(`+shownName("b")+`, value ->> 'Name')))
					FROM json_each(barred) LEFT JOIN players b ON b.id = value ->> 'ID' WHERE type = 'object' AND (b.id IS NOT NULL OR value ->> 'ID' < 0)),
				score_since, (SELECT count(*) FROM matches WHERE room = r.name AND room_id = r.id AND id > score_since AND finished)
			FROM rooms r LEFT JOIN players p ON p.id = owner`, int64(time.Millisecond))
		if err != nil {
			return err
		}
		for _, r := range rows {
			r.Address, _ = netip.ParsePrefix(r.address) // it may be empty
			if err := json.Unmarshal(fmt.Appendf(nil, `{"Admitted":%s,"Barred":%s}`, r.admitted, r.barred), &r.Kept); err != nil {
				return fmt.Errorf("room %s: %w", r.Name, err)
			}
			rooms = append(rooms, r.Kept)
		}
		for _, w := range queued {
			key, _ := w.key()
			rooms = slices.DeleteFunc(rooms, func(k spec.Kept) bool { return k.Name == key.room })
			if w.Room != nil {
				rooms = append(rooms, w.Room.Clone())
			}
		}
		for i := range rooms {
			k := &rooms[i]
			if err := readScore(ctx, tx, k); err != nil {
				return err
			}
			for i := range k.Barred {
				if k.Barred[i].ID < 0 {
					k.Barred[i].ID = pastGuest
				}
			}
		}
		return nil
	})
	return rooms, err
}

func readScore(ctx context.Context, tx *sql.Tx, k *spec.Kept) error {
	if k.Rounds == 0 {
		return nil
	}
	totals, err := list(ctx, tx, func(t *spec.Total) []any {
		return []any{&t.ID, &t.Name, &t.Bot, &t.Rounds, &t.Wins, &t.Points, &t.Kills, &t.Deaths}
	}, `SELECT coalesce(player, ?4 - row_number() OVER ()), coalesce(`+shownName("p")+`, alias), e.bot, count(*), sum(won), sum(points), sum(kills), sum(deaths)
		FROM matches m JOIN entries e ON e.match_id = m.id LEFT JOIN players p ON p.id = player
		WHERE room = ?1 AND room_id = ?2 AND m.id > ?3 AND finished AND (player IS NOT NULL OR alias IS NOT NULL AND NOT e.bot)
		GROUP BY player, alias`, k.Name, k.ID, k.ScoreSince, pastGuest)
	for _, total := range totals {
		k.Add(total)
	}
	return err
}
