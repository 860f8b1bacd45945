package wire

import (
	"reflect"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// These go to the home, as do the calls in store.gen.go.
var (
	// StoreHealth fails with the reason why the database's writes are waiting.
	StoreHealth = endpoint[None, None]("store-health")
	// StoreWrites is answered once they are on the home's disk.
	StoreWrites = endpoint[WriteBatch, None]("store-writes")
	// ReplayFile answers a replay's ID with its file.
	ReplayFile = endpoint[string, []byte]("replay-file")
)

func init() {
	cluster.CarryType[*refusal.Error]("refusal")
	cluster.Carry("not_found", store.ErrNotFound)
	cluster.Carry("name_taken", store.ErrNameTaken)
	cluster.Carry("bad_name", store.ErrBadName)
	cluster.Carry("unavailable", store.ErrUnavailable)
	cluster.Carry("too_many", store.ErrTooMany)
	cluster.Carry("last_device", store.ErrLastDevice)
	declare("stream "+QueuedWritesStream, reflect.TypeFor[[]QueuedWrite]())
}

// Each message of this stream is a list of [QueuedWrite]. It may be from any earlier release.
const (
	QueuedWritesStream  = "hovershell-notes"
	QueuedWritesSubject = "hovershell.notes"
)

// A QueuedWrite is a line of the admins' log, a count of a visit or a setting, or else says that a player was seen.
type QueuedWrite struct {
	Player  int64             `json:"player"`
	Setting string            `json:"setting,omitempty"`
	Value   string            `json:"value,omitempty"`
	Admin   *store.AdminLine  `json:"admin,omitempty"`
	Visit   *store.VisitCount `json:"visit,omitempty"`
	// Chosen is a setting's time in Unix microseconds. Late says that it has waited in a file over a stop.
	Chosen int64 `json:"chosen,omitempty"`
	Late   bool  `json:"late,omitempty"`
}

// A WriteBatch is a message of that stream, with its ID, sent straight to the home.
type WriteBatch struct {
	ID     string         `json:"id"`
	Writes []*QueuedWrite `json:"writes"`
}
