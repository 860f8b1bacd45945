package arcade

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
)

// shortRound is the length under which rounds could fill the database.
const shortRound = 20 * time.Second

// Played is for [engine.Config.OnResult].
func (a *Arcade) Played(result room.Result) {
	recorder := Recorder{a.Store, a.Replays, a.addressesOf(result.Round)}
	switch store := a.MayStore(result); {
	case result.Round.Room.Tournament != "":
		recorder.replay(result)
		a.Director.Played(result, store)
	case store:
		recorder.Result(result)
	default:
		recorder.replay(result) // its players have been offered the link
	}
}

// addressesOf returns none on a server that has no limits for addresses. Rounds whose players
// have all been forgotten count as from one address.
func (a *Arcade) addressesOf(played *round.Result) (known []netip.Prefix) {
	if a.MaxPerIP == 0 {
		return nil
	}
	for _, standing := range played.Standings {
		if addr, found := a.People.LastAddress(standing.ID); found {
			known = append(known, limits.Network(addr))
		}
	}
	if known == nil {
		return []netip.Prefix{{}}
	}
	return known
}

// MayStore pays for the storing of a short round. One that any player's address
// can pay for is stored, so that nobody loses a result through a rival.
// It does not block or call the hub.
func (a *Arcade) MayStore(result room.Result) bool {
	played := result.Round
	cutShort := !played.Finished && played.Ended.Sub(played.Started) < shortRound
	if cmp.Or(played.Room.RoundTime, played.Ended.Sub(played.Started)) >= shortRound && !cutShort {
		return true
	}
	var refused error
	var players []int64
	for _, standing := range played.Standings {
		addr, known := a.People.LastAddress(standing.ID)
		if !known {
			continue
		}
		players = append(players, standing.ID)
		if refused = a.Addresses.Guest(addr, nil).Spend(limits.ShortRound); refused == nil {
			return true
		}
	}
	if refused != nil {
		go func() {
			for _, id := range players {
				a.Notices.Post(notices.Notice{To: accounts.Only(id), Text: refused.Error()})
			}
		}()
	}
	return refused == nil
}
