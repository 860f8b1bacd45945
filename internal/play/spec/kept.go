package spec

import (
	"net/netip"
	"slices"
	"time"
)

// KeptFor is how long a named room outlasts its last use.
const KeptFor = 7 * 24 * time.Hour

// A Someone is an account, or with a negative ID a guest.
type Someone struct {
	ID   int64  `json:"id,omitzero"`
	Name string `json:"name,omitzero"`
}

// Kept is all that lasts of a named room while nobody is in it.
type Kept struct {
	// Room has the options of the next round.
	Room
	// Owner is zero once its account, or the guest, is gone.
	Owner Someone `json:"owner,omitzero"`
	// GuestAt is the ID of the node that a guest owner is connected to, in a cluster.
	GuestAt string `json:"guestAt,omitzero"`
	// Maker and Address are whom the room is counted against. A guest is zero.
	Maker   int64        `json:"maker,omitzero"`
	Address netip.Prefix `json:"address,omitzero"`
	Used    time.Time    `json:"used,omitzero"`

	// A Locked room takes only its owner, admins and those who were Admitted.
	Locked   bool    `json:"locked,omitzero"`
	Admitted []int64 `json:"admitted,omitzero"`
	Barred   []Bar   `json:"barred,omitzero"`

	// Score adds up the finished rounds whose ID is above ScoreSince, best first.
	Score      []Total `json:"score,omitzero"`
	Rounds     int     `json:"rounds,omitzero"`
	ScoreSince int64   `json:"scoreSince,omitzero"`
}

// A Bar keeps someone out. A guest could come back as another, so theirs has an
// address, and holds for every guest there.
type Bar struct {
	Someone
	Address netip.Prefix `json:"address,omitzero"`
}

// A Total is one player's running score in a room.
type Total struct {
	Someone
	Bot    bool `json:"bot,omitzero"`
	Rounds int  `json:"rounds,omitzero"`
	Wins   int  `json:"wins,omitzero"`
	Points int  `json:"points,omitzero"`
	Kills  int  `json:"kills,omitzero"`
	Deaths int  `json:"deaths,omitzero"`
}

// Permanent reports whether an admin has made the room public, and so kept for good.
func (k *Kept) Permanent() bool { return k.Listed }

// Expired reports whether the room is past keeping.
func (k *Kept) Expired(now time.Time) bool { return !k.Permanent() && now.Sub(k.Used) > KeptFor }

// Clone returns a copy that shares nothing.
func (k *Kept) Clone() Kept {
	clone := *k
	clone.Admitted, clone.Barred, clone.Score = slices.Clone(k.Admitted), slices.Clone(k.Barred), slices.Clone(k.Score)
	return clone
}

// Replace puts one person in another's place, as after a rename or a merge. With
// nobody, it leaves no trace of them. It reports whether they were anywhere.
func (k *Kept) Replace(id int64, with Someone) (found bool) {
	if k.Owner.ID == id {
		k.Owner, found = with, true
	}
	if k.Maker == id {
		k.Maker, found = with.ID, true
	}
	if i := slices.Index(k.Admitted, id); i >= 0 {
		k.Admitted[i], found = with.ID, true
		k.Admitted = slices.DeleteFunc(k.Admitted, func(id int64) bool { return id == 0 })
	}
	if i := slices.IndexFunc(k.Barred, func(b Bar) bool { return b.ID == id }); i >= 0 {
		k.Barred[i].Someone, found = with, true
		k.Barred = slices.DeleteFunc(k.Barred, func(b Bar) bool { return b.ID == 0 })
	}
	if i := slices.IndexFunc(k.Score, func(t Total) bool { return t.ID == id }); i >= 0 {
		total := k.Score[i]
		k.Score, found = slices.Delete(k.Score, i, i+1), true
		// The database files a guest's rounds under the name of the day, so those stay apart.
		if with.ID != 0 && id > 0 {
			total.Someone = with
		}
		if with.ID != 0 {
			k.Add(total)
		}
	}
	return found
}
