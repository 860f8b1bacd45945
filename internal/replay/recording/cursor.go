package recording

import "github.com/hovershell/hovershell/internal/replay/delta"

// A Cursor reads a recording's frames. It is quickest going forward. Several may share a recording.
type Cursor struct {
	parts   []part
	decoder delta.Decoder
	// The decoder is in the part that ends before the frame end, and has rest left of it.
	// It has read all before the frame next.
	next, end      int
	unpacked, rest []byte
}

// Cursor returns one that has read nothing.
func (r *Recording) Cursor() *Cursor { return &Cursor{parts: r.Parts} }

// Read fills in a frame, by its index among the recording's Frames.
func (c *Cursor) Read(index int, frame *delta.Frame) error {
	var err error
	if index < c.next-1 || index >= c.end {
		err = c.open(index)
	}
	for ; err == nil && c.next <= index; c.next++ {
		c.rest, err = c.decoder.Next(c.rest)
	}
	if err == nil {
		err = c.decoder.Frame(frame)
	}
	if err != nil {
		c.end = 0
		return damaged(err)
	}
	return nil
}

// open goes to the start of the part that has a frame.
func (c *Cursor) open(index int) (err error) {
	parts := c.parts
	for c.next = 0; c.next+parts[0].Frames <= index; parts = parts[1:] {
		c.next += parts[0].Frames
	}
	c.decoder.Reset()
	c.unpacked, err = unpacker.DecodeAll(parts[0].data, c.unpacked[:0])
	c.rest, c.end = c.unpacked, c.next+parts[0].Frames
	return err
}
