package wire

import (
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// These calls go to whichever host runs a room. Any other host says which that is, or takes the room over.
var (
	FindRoom = roomCall[None]("find")
	Join     = roomCall[Joining]("join")
	Depart   = roomCall[Departure]("depart")
	// Evict frees the asker's seat, since they have taken another through the calling connection.
	Evict = roomCall[None]("evict")

	Order  = roomCall[Command[spec.Order]]("order")
	Say    = roomCall[Command[Line]]("say")
	Answer = roomCall[Command[Answering]]("answer")
	Ready  = roomCall[Command[bool]]("ready")

	AddPermanent    = roomCall[room.Request]("add-permanent")
	RemovePermanent = roomCall[None]("remove-permanent")
	Reserve         = roomCall[Reservation]("reserve")
	// StartRound takes the room's last result, and Release a reason.
	StartRound = roomCall[int64]("start-round")
	Release    = roomCall[string]("release")
)

// These go to one host.
var (
	Ping        = endpoint[None, None]("ping")
	SyncMembers = endpoint[MemberSync, MemberSyncReply]("sync-members")
	OfferRoom   = endpoint[Offer, None]("offer-room")
)

// These go to every node.
var (
	HubEvents = topic[room.HubEvent]("hub")
	OpenRooms = list[string, Listing]("rooms")
)

// ErrRulesDiffer refuses an [Offer] in mid-round.
var ErrRulesDiffer = errors.New("the other node's rules differ")

func init() { cluster.Carry("rules differ", ErrRulesDiffer) }

// A RoomEndpoint takes arguments of one type.
type RoomEndpoint[A any] = cluster.Endpoint[RoomCall[A], RoomReply]

func roomCall[A any](name string) RoomEndpoint[A] {
	return endpoint[RoomCall[A], RoomReply]("room-" + name)
}

// A Connection is a member of some edge.
type Connection struct {
	Edge   string `json:"edge"`
	Number uint64 `json:"number"`
}

// A RoomCall is a question for a room.
type RoomCall[A any] struct {
	// Room is empty for a quick match.
	Room string     `json:"room"`
	From Connection `json:"from,omitzero"`
	// Asker is whom the call is for, if anyone.
	Asker room.Person `json:"asker,omitzero"`
	Args  A           `json:"args"`
}

// A RoomReply is zero for a call that was carried out.
type RoomReply struct {
	// Elsewhere names the host to ask instead. Again says to ask this one in a moment,
	// and Declined to ask any other.
	Elsewhere string `json:"elsewhere,omitempty"`
	Again     bool   `json:"again,omitempty"`
	Declined  bool   `json:"declined,omitempty"`
	// Gone means that no such room is open.
	Gone    bool           `json:"gone,omitempty"`
	Refusal *refusal.Error `json:"refusal,omitempty"`
	// Options answer AddPermanent.
	Options spec.Options `json:"options,omitzero"`
}

// Joining asks for a place in a room.
type Joining struct {
	Request room.Request `json:"request"`
	// Visit numbers a connection's requests to join. Since is the one that brought it
	// to where it is, and zero in the lobby.
	Visit uint64 `json:"visit"`
	Since uint64 `json:"since,omitempty"`
	// Resumes asks only for a place that the room has lost sight of, which was a seat if Seated.
	Resumes bool `json:"resumes,omitempty"`
	Seated  bool `json:"seated,omitempty"`
	// SilentUntil is in Unix seconds.
	SilentUntil int64 `json:"silentUntil,omitempty"`
}

// A Departure ends every visit up to one.
type Departure struct {
	Visit uint64 `json:"visit"`
	// Dropped is as for [room.Link.Close]. EdgeStops keeps a guest's seat as well.
	Dropped   bool `json:"dropped,omitempty"`
	EdgeStops bool `json:"edgeStops,omitempty"`
}

// A Command would do harm if it were carried out twice. So it has an ID, which rises
// with each of its connection's commands and stays the same in a retry.
type Command[V any] struct {
	ID    uint64 `json:"id"`
	Value V      `json:"value"`
}

// A Line is chat for the room, or for a team.
type Line struct {
	Channel room.Channel `json:"channel,omitempty"`
	ID      string       `json:"id,omitempty"`
	Text    string       `json:"text"`
}

// Answering answers a game's question.
type Answering struct {
	Question uint32     `json:"question"`
	Answer   sim.Answer `json:"answer"`
}

// A Reservation is a tournament's room, with who may sit in it.
type Reservation struct {
	Room    spec.Room `json:"room"`
	Players []int64   `json:"players"`
}

// A MemberSync tells a host who an edge has there. Events and inputs arrive at most
// once, so this is sent twice a second, and both sides reconcile whatever differs.
type MemberSync struct {
	Edge string `json:"edge"`
	// Members has a [MemberStatus] for each. JSON is slow for so many.
	Members []byte `json:"members"`
	// Delay is the round trip between the two.
	Delay time.Duration `json:"delay,omitempty"`
}

// SyncEvery is the time between two [MemberSync] calls.
const SyncEvery = 500 * time.Millisecond

// A MemberSyncReply has what differs.
type MemberSyncReply struct {
	// Unknown are the numbers of the connections that are in no room of this host.
	Unknown []uint64 `json:"unknown,omitempty"`
	// Stalled rooms are standing still, since their leases have run out.
	Stalled []string `json:"stalled,omitempty"`
}

// An Offer asks a node to take a room, whose log has it as it stands.
type Offer struct {
	Room string `json:"room"`
	// Seq is that of the log's last entry.
	Seq uint64 `json:"seq"`
	// Forwarded says that all the log's reports have reached the home node's queue.
	Forwarded bool `json:"forwarded,omitempty"`
}

// A Listing is what every node knows of an open room.
type Listing struct {
	room.Vacancy
	// Time is when its clocks were read. They run on from there, so it is not sent each second.
	Time time.Time `json:"time"`
	// Epoch is higher for each later holder of the room's name.
	Epoch   uint64         `json:"epoch"`
	Players []ListedPlayer `json:"players,omitempty"`
}

// A ListedPlayer is a person with a seat. At is zero while they are away.
type ListedPlayer struct {
	ID int64      `json:"id"`
	At Connection `json:"at,omitzero"`
}
