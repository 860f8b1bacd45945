package delta

import (
	"encoding/binary"
	"errors"
)

// A reader takes numbers off the front of its bytes. After its first error they are all zero.
type reader struct {
	data []byte
	err  error
}

func (in *reader) fail(why string) {
	in.data = nil
	if in.err == nil {
		in.err = errors.New(why)
	}
}

func (in *reader) uint() uint64 {
	value, n := binary.Uvarint(in.data)
	if n <= 0 {
		in.fail("a frame ends too soon")
		return 0
	}
	in.data = in.data[n:]
	return value
}

func (in *reader) int() int32 {
	zigzag := in.uint()
	return int32(zigzag>>1) ^ -int32(zigzag&1)
}

// counted reads a length, and that many bytes.
func (in *reader) counted() []byte {
	n := in.uint()
	if n > uint64(len(in.data)) {
		in.fail("a frame ends too soon")
		return nil
	}
	taken := in.data[:n]
	in.data = in.data[n:]
	return taken
}

func appendCounted[T string | []byte](out []byte, data T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}
