package wsbridge

import (
	"maps"
	"slices"

	"github.com/hovershell/hovershell/protocol"
)

// maxEarlyLines is how many lines wait for one that was overtaken. Past it, the
// gap is taken to be the client's own.
const maxEarlyLines = 8

// sayOrder puts chat from an unordered transport back in the order it was typed.
type sayOrder struct {
	last  uint32
	early map[uint32]*protocol.Say
}

// add returns the lines whose turn has come. A line with no number never waits,
// and nor does one whose number has been passed.
func (o *sayOrder) add(say *protocol.Say) (due []*protocol.Say) {
	if say.Seq <= o.last {
		return []*protocol.Say{say}
	}
	if o.early == nil {
		o.early = map[uint32]*protocol.Say{}
	}
	o.early[say.Seq] = say
	for len(o.early) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(o.early)))
		if first != o.last+1 && len(o.early) <= maxEarlyLines {
			break
		}
		due = append(due, o.early[first])
		delete(o.early, first)
		o.last = first
	}
	return due
}
