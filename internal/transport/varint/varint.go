// Package varint writes and reads several unsigned varints at a time.
package varint

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged says that a message ends early, or holds what it cannot.
var ErrDamaged = errors.New("a message is damaged")

// Append adds each number to out.
func Append(out []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		out = binary.AppendUvarint(out, number)
	}
	return out
}

// Read is the reverse of [Append].
func Read(data []byte, numbers ...*uint64) (rest []byte, err error) {
	for _, number := range numbers {
		var size int
		if *number, size = binary.Uvarint(data); size <= 0 {
			return nil, ErrDamaged
		}
		data = data[size:]
	}
	return data, nil
}

// Bit is 1 for true.
func Bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
