package wire

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
)

var (
	// People has those who are connected to each node, by ID.
	People = list[int64, OnlinePerson]("people")
	// AccountChanges has those that each node has made, for as long as the store may lack them.
	AccountChanges = list[accounts.Field, AccountChange]("account-changes")
	// ClaimGuestName asks the home whether a guest may have a name.
	ClaimGuestName = endpoint[room.Person, bool]("guest-name")
	// ListedKeys asks the home for its lists, given the digest of those that the caller has. The answer is nil if they are the same.
	ListedKeys = endpoint[string, *moderation.Keys]("listed-keys")
	// KeysChanged has an edge ask for them at once.
	KeysChanged = endpoint[None, None]("keys-changed")
	// Census asks a node for its connections.
	Census = endpoint[None, NodeCensus]("census")
)

// An OnlinePerson is one of [People].
type OnlinePerson struct {
	accounts.Entry `json:"entry"`
	// NameKey is the same for every spelling of the name.
	NameKey string `json:"nameKey"`
}

// An AccountChange is one of [AccountChanges]. Of two to one field, the later counts.
type AccountChange struct {
	accounts.Change `json:"change"`
	At              time.Time `json:"at"`
}

// A NodeCensus is one node's part of a census.
type NodeCensus struct {
	Connections []stats.Connection `json:"connections"`
	BytesSent   int64              `json:"bytesSent"`
}

// An OrderKind names something that every edge does, and the home, with the type of its body.
type OrderKind[M any] string

func order[M any](name string) OrderKind[M] {
	declare("order "+name, reflect.TypeFor[M]())
	return OrderKind[M](name)
}

// The orders.
var (
	SignUp         = order[accounts.SignUp]("sign-up")
	Dismiss        = order[accounts.Dismissal]("dismiss")
	DevicesChanged = order[int64]("devices-changed")
	Notify         = order[notices.Notice]("notify")
	Enforce        = order[moderation.Sanctioned]("enforce")
	Moderate       = order[moderation.Update]("moderate")
	// Charge has what people have taken from their budgets, by ID.
	Charge = order[map[int64]limits.Spending]("charge")
)

var (
	// Orders has every kind, so that a node's orders stay in sequence.
	Orders = topic[NumberedOrder]("orders")
	// AwaitObeyed is answered once the node has dealt with all that the caller had sent.
	AwaitObeyed = endpoint[Sent, None]("await-obeyed")
)

// A NumberedOrder with no name is a heartbeat, and repeats the last Seq.
type NumberedOrder struct {
	// Seq counts the node's orders, from 1.
	Seq  uint64          `json:"seq"`
	Name string          `json:"name,omitempty"`
	Body json.RawMessage `json:"body,omitempty"`
}

// Sent has the Seq of a node's last order, and of its last update to [AccountChanges].
type Sent struct {
	Node    string `json:"node"`
	Orders  uint64 `json:"orders"`
	Changes uint64 `json:"changes"`
}
