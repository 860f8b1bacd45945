package recording

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"
)

// Extension ends the name of a replay file.
const Extension = ".replay"

const (
	magic = "HOVERSHELL REPLAY\n"
	// version rises only for a change that an older reader could not skip.
	version = 1
	// After the magic come the version, the file's size and the head's.
	prefixSize = len(magic) + 3*4
)

// A recording beyond these is neither written nor read.
const (
	maxFile       = 16 << 20
	maxUnpacked   = 4 << 20 // the head, or one part
	maxPartFrames = 1024
	maxPlayers    = 1024
	maxFigures    = 64
	maxKills      = 200_000
	maxParts      = 1 << 16
)

// The errors of reading.
var (
	ErrNotReplay = errors.New("this is not a Hovershell replay")
	ErrNewer     = errors.New("this replay is from a newer Hovershell")
	ErrTooLarge  = fmt.Errorf("this replay is too large: the limit is %d MB", maxFile>>20)
	ErrCut       = errors.New("this replay is cut short")
	ErrDamaged   = errors.New("this replay is damaged")
)

func damaged(why any) error { return fmt.Errorf("%w: %v", ErrDamaged, why) }

// These have channels, which must not be made on a test's fake clock. The options are
// constant, so neither can fail.
var (
	packer      = newPacker()
	unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxUnpacked))
)

func newPacker() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2), zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<17),
		zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true))
	encoder.EncodeAll([]byte{0}, nil) // the first use makes the channel
	return encoder
}

// Marshal returns the recording's file.
func (r *Recording) Marshal() ([]byte, error) {
	pieces, _, err := r.Pieces()
	return bytes.Join(pieces, nil), err
}

// Pieces is Marshal with no copy of the frames. The file is the pieces in order, and
// they must not be changed. The first is the head, which is the only large new one.
func (r *Recording) Pieces() (pieces [][]byte, size int, err error) {
	head, err := json.Marshal(r)
	if err = errors.Join(err, r.check()); err != nil {
		return nil, 0, fmt.Errorf("cannot write a replay: %w", err)
	}
	start := packer.EncodeAll(head, make([]byte, prefixSize))
	pieces, size = [][]byte{start}, len(start)+crc32.Size
	for _, p := range r.Parts {
		pieces, size = append(pieces, p.data), size+len(p.data)
	}
	if size > maxFile || len(head) > maxUnpacked {
		return nil, 0, ErrTooLarge
	}
	copy(start, magic)
	for i, number := range []int{version, size, len(start) - prefixSize} {
		binary.BigEndian.PutUint32(start[len(magic)+4*i:], uint32(number))
	}
	var sum uint32
	for _, piece := range pieces {
		sum = crc32.Update(sum, crc32.IEEETable, piece)
	}
	return append(pieces, binary.BigEndian.AppendUint32(nil, sum)), size, nil
}

// ReadFile is [Read] for a file on disk.
func ReadFile(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := Read(file)
	if _, named := errors.AsType[*os.PathError](err); err != nil && !named {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return r, err
}

// Read checks a whole file, and unpacks its head. It stops at the first sign of a bad one.
func Read(from io.Reader) (*Recording, error) {
	var file bytes.Buffer
	if _, err := file.ReadFrom(io.LimitReader(from, int64(prefixSize))); err != nil {
		return nil, err
	}
	size, headSize, err := readPrefix(file.Bytes())
	if err != nil {
		return nil, err
	}
	file.Grow(size + bytes.MinRead) // or it would end up to twice as large
	if _, err := file.ReadFrom(io.LimitReader(from, int64(size-prefixSize+1))); err != nil {
		return nil, err
	}
	data, end := file.Bytes(), size-crc32.Size
	switch {
	case len(data) < size:
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", ErrCut, len(data), size)
	case len(data) > size:
		return nil, damaged("it goes on past its end")
	case crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]):
		return nil, damaged("its checksum is wrong")
	}
	r, err := unpack(data[prefixSize:prefixSize+headSize], data[prefixSize+headSize:end])
	if err != nil {
		return nil, damaged(err)
	}
	return r, nil
}

func readPrefix(prefix []byte) (size, headSize int, err error) {
	if n := min(len(prefix), len(magic)); n == 0 || string(prefix[:n]) != magic[:n] {
		return 0, 0, ErrNotReplay
	} else if len(prefix) < prefixSize {
		return 0, 0, ErrCut
	}
	number := func(i int) int64 { return int64(binary.BigEndian.Uint32(prefix[len(magic)+4*i:])) }
	switch {
	case number(0) > version:
		return 0, 0, fmt.Errorf("%w: its format is %d, and this one reads up to %d", ErrNewer, number(0), version)
	case number(1) > maxFile:
		return 0, 0, ErrTooLarge
	case number(0) == 0 || int64(prefixSize+crc32.Size)+number(2) > number(1):
		return 0, 0, damaged("its first bytes are impossible")
	}
	return int(number(1)), int(number(2)), nil
}

func unpack(head, parts []byte) (*Recording, error) {
	head, err := unpacker.DecodeAll(head, nil)
	if err != nil {
		return nil, err
	}
	r := new(Recording)
	if err := json.Unmarshal(head, r); err != nil {
		return nil, err
	}
	for i := range r.Parts {
		p := &r.Parts[i]
		if p.Bytes < 1 || p.Bytes > len(parts) {
			return nil, errors.New("a part lies outside the file")
		}
		p.data, parts = parts[:p.Bytes], parts[p.Bytes:]
	}
	r.clean()
	return r, r.check()
}
