package recording_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

const magic = "HOVERSHELL REPLAY\n"

var packer, _ = zstd.NewWriter(nil)

// sealed makes a file as the format's page describes it.
func sealed(head string, parts []byte) []byte {
	packed := packer.EncodeAll([]byte(head), nil)
	file := []byte(magic)
	for _, number := range []int{1, len(magic) + 12 + len(packed) + len(parts) + 4, len(packed)} {
		file = binary.BigEndian.AppendUint32(file, uint32(number))
	}
	file = slices.Concat(file, packed, parts)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func TestABadFileSaysWhatIsWrong(t *testing.T) {
	good := sample(t, "snakes-battle")
	with := func(at int, values ...byte) io.Reader {
		file := slices.Clone(good)
		copy(file[at:], values)
		return bytes.NewReader(file)
	}
	endless := rand.NewChaCha8([32]byte{})
	head := func(text string) io.Reader { return bytes.NewReader(sealed(text, []byte{0})) }
	const sound = `{"tick_rate":1,"frames":1,"parts":[{"frames":1,"bytes":1}]`
	for name, c := range map[string]struct {
		file io.Reader
		want error
	}{
		"empty":           {bytes.NewReader(nil), recording.ErrNotReplay},
		"endless noise":   {endless, recording.ErrNotReplay},
		"endless tail":    {io.MultiReader(bytes.NewReader(good), endless), recording.ErrDamaged},
		"newer":           {with(len(magic), 0, 0, 0, 2), recording.ErrNewer},
		"huge":            {with(len(magic)+4, 0xff), recording.ErrTooLarge},
		"huge head":       {with(len(magic)+8, 0xff), recording.ErrDamaged},
		"flipped":         {with(len(good)/2, ^good[len(good)/2]), recording.ErrDamaged},
		"bomb":            {head(sound + string(bytes.Repeat([]byte{' '}, 5<<20)) + "}"), recording.ErrDamaged},
		"no clock":        {head(sound + `,"tick_rate":0}`), recording.ErrDamaged},
		"no victim":       {head(sound + `,"kills":[{"victim":9}]}`), recording.ErrDamaged},
		"unknown members": {head(sound + `,"later":[1]}`), nil},
	} {
		if _, err := recording.Read(c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", name, err, c.want)
		}
	}
	for size := 1; size < len(good); size += 1 + size/20 {
		if _, err := recording.Read(bytes.NewReader(good[:size])); !errors.Is(err, recording.ErrCut) {
			t.Errorf("cut at %d: %v", size, err)
		}
	}
}

func TestNoListInAHeadTakesMuchMemoryBeforeItIsRefused(t *testing.T) {
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	for name, head := range map[string]string{
		"players":            `"players":` + list("{}", 1_300_000),
		"numbers as players": `"players":` + list("0", 2_000_000),
		"a hidden list":      `"PLAYERS":` + list("{}", 1_300_000) + `,"players":[]`,
		"many lists":         strings.Repeat(`"players":`+list("{}", 1000)+`,"players":null,`, 1300) + `"frames":1`,
		"figures":            `"players":[{"figures":` + list("{}", 1_300_000) + "}]",
		"figures of many":    `"players":` + list(`{"figures":`+list("{}", 1300)+"}", 1000),
		"kills":              `"kills":` + list("{}", 1_300_000),
		"the most kills":     `"kills":` + list("{}", 200_000),
		"parts":              `"parts":` + list("{}", 1_300_000),
	} {
		file := sealed("{"+head+"}", nil)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := recording.Read(bytes.NewReader(file))
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; !errors.Is(err, recording.ErrDamaged) || megabytes > 40 {
			t.Errorf("%s: a file of %d bytes took %d MB, and gave %v", name, len(file), megabytes, err)
		}
	}
}

// FuzzRead seals what it is given, or the checksum would stop all but the first bytes from being tried.
func FuzzRead(f *testing.F) {
	for _, name := range []string{"tanks-ctf", "snakes-battle"} {
		f.Add(sampleHead(f, name), sampleFrames(f, name, 3))
	}
	game := tanks.Game()
	f.Fuzz(func(_ *testing.T, head string, frames []byte) {
		_, _ = recording.Read(bytes.NewReader(frames))
		part := packer.EncodeAll(frames, nil)
		r, err := recording.Read(bytes.NewReader(sealed(withOnePart(head, len(part)), part)))
		if err != nil {
			return
		}
		cursor, frame := r.Cursor(), new(delta.Frame)
		for i := 0; i < r.Frames && cursor.Read(i, frame) == nil; i++ {
			game.Repaint(&frame.Scene, sim.Mode{})
			game.Detail(new(sim.Board), &frame.Scene, 3)
		}
	})
}
