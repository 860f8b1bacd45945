package tournament

import (
	"context"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	// openRoomTime is how long the room that takes a tournament's place stays in the lobby's list.
	openRoomTime = 30 * time.Minute
	// maxListedOpenRooms leaves most of the standing rooms to admins. Any more are found by their tournaments.
	maxListedOpenRooms = 10
	// openRoomMatch stands for that room in a [MatchCall].
	openRoomMatch = -1
	// retryTime is the wait after the store or a room's node has failed the schedule.
	retryTime = 10 * time.Second
)

// becomeOpenRoom opens a room with a tournament's rules, and bots, in place of its start.
func (d *Director) becomeOpenRoom(ctx context.Context, t *managed, present []int64) {
	if t.OpenRoom != "" {
		_ = d.Hub.RemovePermanent(t.OpenRoom)
	}
	t.Unattended++
	if len(present) > 0 {
		t.Unattended = 0
	}
	t.miss(bracket.TooFew)
	// A player's private room may have the tournament's own name, and must not be made public.
	t.OpenRoom, t.RoomUntil = t.Name+"-"+strings.ToLower(namegen.Code(4)), time.Now().Add(openRoomTime)
	d.save(t, nil) // first, so that no crash leaves the room listed for good
	if !t.Unlisted && !t.organiserNow().Muted && d.openRooms() <= maxListedOpenRooms {
		if _, err := d.Hub.AddPermanent(t.openRoomRequest()); err != nil {
			d.Log.Warn("a tournament's open room could not be listed", "tournament", t.Name, "error", err)
		}
	}
	for _, id := range present {
		_ = d.clients.Seat(ctx, d.copyOf(t), MatchCall{Tournament: t.ID, Account: id, Match: openRoomMatch}) // its page leads there too
	}
}

func (d *Director) openRooms() (count int) {
	for _, t := range d.tournaments {
		if t.OpenRoom != "" && !t.Unlisted {
			count++
		}
	}
	return count
}

// closeOpenRoom takes the room off the lobby's list. Those who are in it play on.
func (d *Director) closeOpenRoom(t *managed) {
	if err := d.Hub.RemovePermanent(t.OpenRoom); err != nil && refusal.Code(err) != "not_found" {
		t.retryAt = time.Now().Add(retryTime)
		return
	}
	t.edit()
	t.OpenRoom, t.RoomUntil = "", time.Time{}
	d.save(t, nil)
}

func (t *Live) openRoomRequest() room.Request {
	options := t.Options
	options.Bots, options.Seats = "", 0
	return room.Request{Room: t.OpenRoom, Options: options, IfNew: true}
}

// seatInOpenRoom takes an entrant who came to the room, unless they are in another.
func seatInOpenRoom(t *followed, p *accounts.Presence) error {
	if t.OpenRoom == "" {
		return nil
	}
	_, dropped, seated := p.Held()
	if _, inRoom := p.Room(); inRoom || seated && !dropped || p.InRatedRound() {
		notify(p, t.missedNote())
		return nil
	}
	err := p.Join(t.openRoomRequest())
	if err == nil {
		notify(p, t.missedNote())
	}
	return err
}

// missedNote says what became of a start that did not take place.
func (t *Live) missedNote() string {
	switch {
	case t.Missed == bracket.ServerDown:
		return "The server was down when " + t.Name + " was due."
	case t.OpenRoom != "":
		return "Too few came for " + t.Name + ", so it is an open room: " + t.OpenRoom + "."
	}
	return "Too few came for " + t.Name + "."
}

// isOpenRoom reports whether that room is all that is left of the tournament.
func (t *Live) isOpenRoom() bool {
	return t.Cancelled && t.Missed == bracket.TooFew && t.OpenRoom != ""
}
