package snapshot

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// guestShift moves guests clear of the IDs that the next run hands out.
const guestShift = 1 << 40

// ShiftGuests is for a room whose guests' connections ended with the last run of the
// server. It gives them IDs that no live guest has, and takes the room from a guest who owned it.
func (r *Room) ShiftGuests() {
	state := r.State
	for i := range state.Players {
		shift(&state.Players[i].Person.ID)
	}
	entrants := map[int64]room.Party{}
	for id, party := range state.Entrants {
		shift(&id)
		shift(&party.ID)
		entrants[id] = party
	}
	state.Entrants = entrants
	if state.Kept != nil {
		shiftKept(state.Kept)
	}
	if state.Round != nil {
		for i := range state.Round.Lineups {
			shift(&state.Round.Lineups[i].Value.ID)
		}
		shiftResult(state.Round.Result)
	}
	shiftResult(r.CutShort)
}

func shift(id *int64) {
	if *id < 0 {
		*id -= guestShift
	}
}

func shiftKept(k *spec.Kept) {
	if k.Owner.ID < 0 {
		k.Owner = spec.Someone{}
	}
	k.Admitted = slices.DeleteFunc(k.Admitted, func(id int64) bool { return id < 0 })
	for i := range k.Barred {
		shift(&k.Barred[i].ID)
	}
	for i := range k.Score {
		shift(&k.Score[i].ID)
	}
}

func shiftResult(result *round.Result) {
	for i := 0; result != nil && i < len(result.Standings); i++ {
		shift(&result.Standings[i].ID)
	}
}
