package hub

import (
	"context"
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// Commands are what a member asks of rooms.
type Commands struct {
	member *Member
	rooms  room.Commands
}

// WithContext returns the member's commands as part of a request's trace.
func (m *Member) WithContext(ctx context.Context) Commands { return Commands{m, m.link.Commands(ctx)} }

// Join is [room.Commands.Join]. Rooms store what they know, so they get only the tag of the member's address.
func (c Commands) Join(request room.Request) error {
	m := c.member
	request.Origin.Address = spec.AddressTag(request.Origin.Address)
	m.mu.Lock()
	request.Origin.Newcomer = !m.played && !m.person.Bot
	m.mu.Unlock()
	return c.rooms.Join(request)
}

// Leave gives up the member's seat, and goes to the lobby.
func (m *Member) Leave() { m.link.Leave() }

// Room describes where the member is. It reports false in the lobby.
func (m *Member) Room() (room.Info, bool) { return m.link.Room() }

// Held is [room.Link.Held].
func (m *Member) Held() (info room.Info, dropped, ok bool) { return m.link.Held() }

// Silence is [room.Link.Silence].
func (m *Member) Silence(until time.Time) { m.link.Silence(until) }

// Order carries out a command in the member's room.
func (c Commands) Order(order spec.Order) error {
	c.member.active.Store(true)
	err := c.rooms.Order(order)
	if errors.Is(err, room.ErrNotInRoom) {
		return refusal.New("bad_command", "/%s works in a room, and you are not in one.", order.Verb)
	}
	return err
}

// Pause says whether the member has the help or the menu open, which pauses a round that they play alone.
func (c Commands) Pause(wanted bool) error {
	order := spec.Order{Verb: spec.Resume}
	if wanted {
		order.Verb = spec.Pause
	}
	if err := c.rooms.Order(order); !errors.Is(err, room.ErrNotInRoom) {
		return err
	}
	return nil
}

// Answer answers the question that has an ID in the member's frames. Only the
// first sound answer to a question counts.
func (c Commands) Answer(id uint32, answer sim.Answer) error {
	answer.Line = plaintext.Clean(answer.Line)
	err := c.rooms.Answer(id, answer)
	if errors.Is(err, room.ErrNotInRoom) {
		return refusal.New("not_asked", intake.NotAsked)
	}
	return err
}

// Ready says whether the member wants the round, or the rematch, to start. It
// has no effect during a round.
func (c Commands) Ready(ready bool) {
	_ = c.rooms.Ready(ready) // the next frame shows whether it was heard
}
