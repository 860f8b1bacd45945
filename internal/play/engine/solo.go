package engine

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// openSolo gives a member an unlisted room of their own, with no owner, for a mode that has no other seat.
func (e *Engine) openSolo(m *Member, request room.Request, wanted spec.Options) (*Room, error) {
	if request.Watch {
		return nil, refusal.New("no_room", "Each player has a room of their own for %s, so there is none to watch without its name.", wanted.Mode)
	}
	for attempt := 0; ; attempt++ {
		if name := room.SoloName(m.who.id, attempt); !e.isOpen(name) {
			return e.open(spec.Room{Name: name, Options: wanted}, nil)
		}
	}
}

// awaitsChoice reports whether the player has ended a tutorial, which starts again only if they ask.
func (r *Room) awaitsChoice() bool {
	return r.mode.Tutorial && r.people() > 0 && !r.allReady() && !r.starting
}

// awaitsOnlyPlayer reports whether the room's one seat is kept for someone who is away.
func (r *Room) awaitsOnlyPlayer() bool { return r.Seats == 1 && r.people() > r.present() }
