package delta

import (
	"encoding/binary"
	"slices"
)

// A plane is a byte for each pixel or tile, as it was in the last frame. Its
// section is a size, and runs of new bytes with the gaps between them.
type plane []byte

func (p *plane) resize(size int) {
	if size != len(*p) {
		*p = slices.Grow((*p)[:0], size)[:size]
		clear(*p)
	}
}

// appendRuns appends nothing if the plane is as it was.
func appendRuns[T string | []byte](out []byte, p *plane, next T) []byte {
	if string(*p) == string(next) {
		return out
	}
	p.resize(len(next))
	out = binary.AppendUvarint(out, uint64(len(next)))
	for old, end, at := *p, 0, 0; at < len(old); at++ {
		if old[at] == next[at] {
			continue
		}
		start := at
		for at < len(old) && old[at] != next[at] {
			at++
		}
		out = binary.AppendUvarint(appendCounted(out, next[start:at]), uint64(start-end))
		end = at
	}
	copy(*p, next)
	return append(out, 0)
}

func (p *plane) readRuns(in *reader) {
	size := in.uint()
	if size > maxSide*maxSide {
		in.fail("a board is too large")
		return
	}
	p.resize(int(size))
	for rest, run := *p, in.counted(); len(run) > 0; run = in.counted() {
		gap := in.uint()
		if gap > uint64(len(rest)) || len(run) > len(rest)-int(gap) {
			in.fail("a run lies outside its board")
			return
		}
		rest = rest[int(gap)+copy(rest[gap:], run):]
	}
}
