package server

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// The pieces add up to what one core's players take. Go clears the whole of a
// piece if any of it has been used, so they are small.
const hugePieces, hugePiece = 64, 4 << 20

// useHugePages asks the kernel to back the heap with large pages, as some systems do
// unasked. A tick touches a little of every player's memory, so much of its time goes to
// looking up pages. Go has no setting for this, but it fills memory that it has had before
// first, and the advice stays with the addresses. The kernel may fill a large page that Go has
// given back in part, so on a small server only some of the heap gets them.
func useHugePages(most int64) {
	var pieces [hugePieces][]byte
	for i := range min(hugePieces, most/hugePiece) {
		pieces[i] = make([]byte, hugePiece)
		_ = unix.Madvise(pieces[i], unix.MADV_HUGEPAGE) // a kernel without them refuses
	}
	runtime.KeepAlive(&pieces)
	debug.FreeOSMemory()
}
