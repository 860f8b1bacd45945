package recording

import (
	"net/netip"
	"runtime"

	"github.com/hovershell/hovershell/internal/transport/quota"
)

// uncounted bytes of each recording are outside the pool, so that a round of the usual length always has one.
const uncounted = 256 << 10

// A holding is what a recorder has of the memory for long recordings.
type holding struct {
	pool     *quota.Pool
	address  netip.Prefix
	bytes    int
	releases []func()
}

// Within makes a new recorder give up, if it has grown long and a pool has no more for it.
func (r *Recorder) Within(pool *quota.Pool) *Recorder {
	r.held = &holding{pool: pool}
	runtime.AddCleanup(r, (*holding).release, r.held) // not every round is finished here
	return r
}

// CountAgainst names the address whose share of the pool it takes. The first one stays.
func (r *Recorder) CountAgainst(address netip.Prefix) {
	if r != nil && r.held != nil && !r.held.address.IsValid() {
		r.held.address = address
	}
}

// cover holds enough for a recording of some size, once there is an address.
func (h *holding) cover(size int) error {
	if h == nil || !h.address.IsValid() || size-uncounted <= h.bytes {
		return nil
	}
	release, err := h.pool.Hold(h.address, nil, int64(size-uncounted-h.bytes))
	if err == nil {
		h.bytes, h.releases = size-uncounted, append(h.releases, release)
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
