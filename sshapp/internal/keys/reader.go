package keys

import (
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

// escapeWait is how long a lone Esc might still be the start of another key.
const escapeWait = 80 * time.Millisecond

// Read passes each key, paste, mouse event, loss of focus and cursor report to handle,
// one at a time, until the input ends. The events are Bubble Tea's messages,
// [UnmarkedPaste], [Reporting], [CellSize], [HasGraphics] and [Version].
//
// Bubble Tea's own reader keeps a paste of any size, allocates 4 KiB a read and
// passes each key through three goroutines. This one uses only its decoder.
func Read(input io.Reader, handle func(tea.Msg)) {
	var (
		mu      sync.Mutex
		decoder = decoder{emit: handle}
		timer   *time.Timer
		buffer  [512]byte
	)
	expire := func() {
		mu.Lock()
		defer mu.Unlock()
		decoder.expire()
	}
	feed := func(data []byte) bool {
		mu.Lock()
		defer mu.Unlock()
		decoder.feed(data, len(data) == len(buffer))
		return decoder.awaitsEscape()
	}
	for {
		n, err := input.Read(buffer[:])
		if timer != nil {
			timer.Stop()
			timer = nil
		}
		waiting := feed(buffer[:n])
		if err != nil {
			expire()
			return
		}
		if waiting {
			timer = time.AfterFunc(escapeWait, expire)
		}
	}
}
