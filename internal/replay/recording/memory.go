package recording

import (
	"net/netip"
	"runtime"
	"slices"

	"github.com/hovershell/hovershell/internal/transport/quota"
)

// uncounted bytes of each recording are outside the pool, so that a round of the usual length always has one.
const uncounted = 256 << 10

// maxAddresses bounds those that a round remembers, however many come and go.
const maxAddresses = 32

// A holding is what a recorder has of the memory for long recordings.
type holding struct {
	pool      *quota.Pool
	addresses []netip.Prefix
	bytes     int
	releases  []func()
}

// Within makes a new recorder give up, if it has grown long and a pool has no more for it.
func (r *Recorder) Within(pool *quota.Pool) *Recorder {
	r.held = &holding{pool: pool}
	runtime.AddCleanup(r, (*holding).release, r.held) // not every round is finished here
	return r
}

// CountAgainst names an address whose share of the pool it may take. The first with room
// pays, so that nobody loses a replay through a rival.
func (r *Recorder) CountAgainst(address netip.Prefix) {
	if r != nil && r.held != nil && address.IsValid() && len(r.held.addresses) < maxAddresses && !slices.Contains(r.held.addresses, address) {
		r.held.addresses = append(r.held.addresses, address)
	}
}

// cover holds enough for a recording of some size, once there is an address.
func (h *holding) cover(size int) (err error) {
	if h == nil || size-uncounted <= h.bytes {
		return nil
	}
	for _, address := range h.addresses {
		var release func()
		if release, err = h.pool.Hold(address, nil, int64(size-uncounted-h.bytes)); err == nil {
			h.bytes, h.releases = size-uncounted, append(h.releases, release)
			break
		}
	}
	return err
}

func (h *holding) release() {
	if h == nil {
		return
	}
	for _, release := range h.releases {
		release()
	}
	h.bytes, h.releases = 0, nil
}
