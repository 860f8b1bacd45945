package hub

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	// So many of each are kept.
	maxPrivateLines, maxFormerIDs, maxRemovals = 2000, 1000, 32
	// floodLines is the most that a report takes of one conversation. Only a longer one counts as a flood.
	floodLines = 20
	// removalLife is how long a client that was away is still told of one.
	removalLife = 24 * time.Hour
)

// chatMemory is what a hub keeps of chat for the sake of reports and removals. It is never
// written anywhere. No other lock is taken under its own.
type chatMemory struct {
	mu sync.Mutex
	// private has the lines that were not public, with who received each.
	private []*privateLine
	byID    map[string]*privateLine
	// former has those who have signed up or merged, since screens have their lines under the old ID.
	former   []room.Replacement
	removals []room.Removal
}

type privateLine struct {
	id         string
	time       time.Time
	speaker    room.Person
	channel    room.Channel
	text       string
	recipients []int64
}

func appendRecent[T any](list []T, newest T, most int) []T {
	return append(list[max(0, len(list)+1-most):], newest)
}

// noteReceived takes no new line from a room's history, since entering rooms again and again would then push the others out.
func (c *chatMemory) noteReceived(line room.Event, recipient int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch known := c.byID[line.Line]; {
	case recipient == line.From.ID:
	case known != nil && !slices.Contains(known.recipients, recipient):
		known.recipients = append(known.recipients, recipient)
	case known == nil && (!line.Old || line.Channel == room.DirectChat):
		if len(c.private) == maxPrivateLines {
			c.evict()
		}
		c.byID[line.Line] = &privateLine{line.Line, line.Time, line.From.Person, line.Channel, line.Text, []int64{recipient}}
		c.private = append(c.private, c.byID[line.Line])
	}
}

// evict drops the oldest line. During a flood it drops the flood's oldest, so that the flood pushes out only itself.
func (c *chatMemory) evict() {
	pair := func(l *privateLine) [2]int64 { return [2]int64{l.speaker.ID, l.recipients[0]} }
	lengths, longest := map[[2]int64]int{}, 0
	for _, l := range c.private {
		lengths[pair(l)]++
		longest = max(longest, lengths[pair(l)])
	}
	at := slices.IndexFunc(c.private, func(l *privateLine) bool { return longest <= floodLines || lengths[pair(l)] == longest })
	delete(c.byID, c.private[at].id)
	c.private = slices.Delete(c.private, at, at+1)
}

func (l *privateLine) event() room.Event {
	return room.Event{Kind: room.Said, Line: l.id, Time: l.time, From: room.Party{Person: l.speaker}, Channel: l.channel, Text: l.text}
}

// PrivateLine returns a recent line that was not public. Only its speaker and its recipients have been told its ID.
func (h *Hub) PrivateLine(id string) (line room.Event, found bool) {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	if l := h.memory.byID[id]; l != nil {
		return l.event(), true
	}
	return line, false
}

// Received returns the direct messages, and the lines of teams and private rooms, that have lately reached a person here, the oldest first.
func (h *Hub) Received(recipient int64) (lines []room.Event) {
	c := &h.memory
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, l := range c.private {
		if slices.Contains(l.recipients, recipient) {
			lines = append(lines, l.event())
		}
	}
	return lines
}

func (c *chatMemory) replace(r room.Replacement) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range c.former {
		if c.former[i].With.ID == r.ID {
			c.former[i].With.ID = r.With.ID
		}
	}
	c.former = appendRecent(c.former, room.Replacement{ID: r.ID, With: room.Person{ID: r.With.ID}}, maxFormerIDs)
	for _, l := range c.private {
		if l.speaker.ID == r.ID {
			l.speaker = r.With
		}
		if at := slices.Index(l.recipients, r.ID); at >= 0 {
			l.recipients[at] = r.With.ID
		}
	}
}

// remove forgets lines, and returns the removal with every ID that its speakers have had.
func (c *chatMemory) remove(r room.Removal) room.Removal {
	c.mu.Lock()
	defer c.mu.Unlock()
	r.Speakers = slices.Clone(r.Speakers)
	for _, former := range c.former {
		if slices.Contains(r.Speakers, former.With.ID) {
			r.Speakers = append(r.Speakers, former.ID)
		}
	}
	c.private = slices.DeleteFunc(c.private, func(l *privateLine) bool { return r.Covers(l.id, l.speaker.ID) })
	maps.DeleteFunc(c.byID, func(id string, l *privateLine) bool { return r.Covers(id, l.speaker.ID) })
	c.removals = appendRecent(c.removals, room.Removal{Line: r.Line, Speakers: r.Speakers, Before: time.Now()}, maxRemovals)
	return r
}

// RecentRemovals is for a client that keeps its lines from one connection to the next.
func (h *Hub) RecentRemovals() []room.Removal {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(h.memory.removals), func(r room.Removal) bool { return time.Since(r.Before) > removalLife })
}

// RemoveLines takes lines off every screen and out of every history.
func (h *Hub) RemoveLines(r room.Removal) { h.publish(room.HubEvent{Removed: &r}) }

func (h *Hub) removeHere(r room.Removal) {
	event := room.Event{Kind: room.Custom, Payload: h.memory.remove(r)}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, members := range h.members {
		for _, m := range members {
			m.Send(event)
		}
	}
}
