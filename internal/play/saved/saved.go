// Package saved holds a room from one run of the server to the next: who sat
// where, and the round that they were playing. It knows nothing of connections,
// or of where the bytes are kept.
//
// The encoding is gob, so a later release may add fields to these types and to
// those they hold, and must not rename or retype one.
package saved

import (
	"bytes"
	"encoding/gob"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Room is one that had people in it when the server stopped.
type Room struct {
	spec.Room
	Tick   uint32
	Number int
	// People has the players, built-in bots among them, then the queue.
	People []Person
	// Reserved lists who may sit in a tournament's room.
	Reserved []int64
	// Round is nil between rounds.
	Round *Round
}

// A Person is someone in a room or a round.
type Person struct {
	spec.Someone
	Bot bool
	// Via and Address are all that a guest is known by on coming back.
	Via     string
	Address netip.Prefix
	// Mistakable marks a guest with secrets, whom another guest here would pass for.
	Mistakable bool
	// Seat is nobody's in the queue.
	Seat    sim.Seat
	Chosen  sim.Team
	Benched bool
	Arrived int
}

// A Round is one that was in play.
type Round struct {
	Journal round.Journal
	Started time.Time
	// Kills is how many have been reported.
	Kills    int
	Entrants []Person
	// CutShort is the result if the round does not go on.
	CutShort *round.Result
}

// guestShift moves guests clear of the IDs that the next run hands out.
const guestShift = 1 << 40

// ShiftGuests gives the room's guests IDs that no live guest has.
func (r *Room) ShiftGuests() {
	shift := func(id *int64) {
		if *id < 0 {
			*id -= guestShift
		}
	}
	for i := range r.People {
		shift(&r.People[i].ID)
	}
	if r.Round == nil {
		return
	}
	for i := range r.Round.Entrants {
		shift(&r.Round.Entrants[i].ID)
	}
	for i := range r.Round.Journal.Lineups {
		shift(&r.Round.Journal.Lineups[i].Value.ID)
	}
	for i := range r.Round.CutShort.Standings {
		shift(&r.Round.CutShort.Standings[i].ID)
	}
}

// Encode returns the bytes of a room, or of a result by itself.
func Encode[T Room | round.Result](value *T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

// Decode is the reverse of [Encode].
func Decode[T Room | round.Result](data []byte) (*T, error) {
	value := new(T)
	return value, gob.NewDecoder(bytes.NewReader(data)).Decode(value)
}
