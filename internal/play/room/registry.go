package room

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// A Registry is the rooms of a server, as a hub reaches them. In one process it is the
// engine that runs them. In a cluster it is an edge, which calls the node that does.
//
// A registry may hold its locks while it calls a [Client], so a hub holds none of its own
// while it calls a registry or a [Link].
type Registry interface {
	Directory
	// Connect gives a connection its way into rooms. The caller must close the link.
	Connect(Client, Person) Link
	// Publish takes an event from the hub to the rooms, and to any other hubs.
	Publish(HubEvent)
	// Subscribe names who hears the events of other hubs. Call it once, before the first Connect.
	Subscribe(func(HubEvent))
}

// A Directory is what the server asks of its rooms with no connection.
type Directory interface {
	// Games, SetGames and Check are those of a [Catalog].
	Games() []sim.Game
	SetGames([]sim.Game)
	Check(Request) error

	// Rooms describes every open room, unlisted ones too, and the permanent ones, fullest first.
	Rooms() []Info

	// AddPermanent makes a named room public and keeps it for good, with the options of
	// the request unless it has none. Only admins give orders there.
	AddPermanent(Request) (spec.Options, error)
	// RemovePermanent makes a permanent room an ordinary named one.
	RemovePermanent(name string) error

	// Reserve opens a tournament's room, or takes up the one that a restart brought
	// back. Only the players may sit in it, and others watch. It stays open until
	// Release, and plays a round only after StartRound.
	Reserve(s spec.Room, players []int64) error
	// StartRound begins one round in a reserved room, as soon as any results have been
	// shown and someone is seated. During a round or its countdown it does nothing, nor
	// does it once the room's [Info.LastResult] is another: the order came a round late.
	StartRound(name string, lastResult int64)
	// Seated returns who has a seat and a connection in a reserved room.
	Seated(name string) []int64
	// Release closes a reserved room, and cuts any round short. Whoever is in it gets
	// a [Left] event with the code "released" and the reason.
	Release(name, reason string)

	// Drain refuses new joins. It returns when the rounds that this process's players
	// are in have ended, or ctx has.
	Drain(ctx context.Context)
	// Close sends every client a [Closed] event with the code "shutdown" and the farewell,
	// and waits for this process's rooms to stop. A round in play stays in its room's
	// log for the next start. Where rooms have no logs, it is reported as cut short.
	Close(farewell string)
}

// A Link is one connection's way into rooms. Any goroutine may use it. Its errors are refusals.
type Link interface {
	// Commands returns the link's, for one request. Of the context, only the trace is used.
	Commands(context.Context) Commands
	// Room describes where the client is. It reports false in the lobby.
	Room() (Info, bool)
	// Held describes the room where the person has a seat through another connection,
	// or had one until it dropped. Join with that room's game and name takes the seat.
	Held() (room Info, dropped, ok bool)

	// Input does nothing without a seat, and never blocks.
	Input(Input)

	// Silence keeps rooms from announcing the person until a time, since a name that
	// comes and goes is a message too. It is not for the chat itself.
	Silence(until time.Time)
	// Become signs the client in as someone else, in the lobby.
	Become(Person)
	// Leave gives up any seat. A client that was in a room gets a [Left] event.
	Leave()
	// Close sends the client nothing more. With dropped, an account's seat is kept for
	// 30 seconds, and so is anyone's place in a queue.
	Close(dropped bool)
}

// Commands are what a connection asks of rooms. In a cluster they wait for the room's node.
type Commands interface {
	// Join moves the client to a room, and sends it an [Entered] event. After a refusal
	// the client is where it was.
	//
	// A person has one seat. If the request fits the room where they have it, this
	// client takes it over, with its score. Any other client who held it is closed.
	Join(Request) error

	// In the lobby, these return [ErrNotInRoom].
	Order(spec.Order) error
	Say(channel Channel, id, text string) error
	Answer(id uint32, answer sim.Answer) error
	Ready(bool) error
}

// A Client is a connection, as its room sees it. No method may block, or call the registry.
type Client interface {
	Send(Event)
	// Show gives the client the newest frame, and its seat in it.
	Show(*Frame, sim.Seat)
	// Moved says that the client has another place, or none if the name is empty, so its
	// last frame is void. The epoch is new each time that its inputs are numbered anew.
	Moved(room string, inputEpoch uint32)
	// Latency is the connection's round trip.
	Latency() time.Duration
	// TakeActive reports whether the person has done anything since the last call.
	TakeActive() bool
	// ReadInput has the connection read what waits in its socket, and reports whether it
	// found any. It is called with no lock held, just before each step in which the client has a seat.
	ReadInput() bool
}

// An Input is what a player wants to do, on its way to their room.
type Input struct {
	sim.Input
	// Seen is the tick of the frame that they were looking at, or zero.
	Seen uint32
	// Active is false for what a client sends by itself. Interjected is true for what the
	// server's own code plays, which leaves the numbering of the client's inputs as it is.
	Active, Interjected bool
}

// Every registry gives these refusals.
var (
	ErrNotInRoom    = refusal.New("bad_command", "That works in a room, and you are not in one.")
	ErrClosed       = refusal.New("closed", "This connection has been closed.")
	ErrShuttingDown = refusal.New("shutdown", "The server is shutting down. Try again in a minute.")
)

// How long a seat waits for its player.
const (
	KeptAfterDrop    = 30 * time.Second
	KeptAfterRestart = 2 * time.Minute
)
