package erasure

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/hovershell/hovershell/internal/test/site"
)

// search returns the files under a folder that have each secret, in any case, plain or compressed.
func search(t *testing.T, root string, secrets []string) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && entry.Type().IsRegular() && !strings.HasSuffix(path, "-shm") { // that has only page numbers, and SQLite's locks
			data, err = os.ReadFile(path)
		}
		data = bytes.ToLower(append(data, unpacked(t, data)...))
		for _, secret := range secrets {
			if bytes.Contains(data, bytes.ToLower([]byte(secret))) {
				found[secret] = append(found[secret], strings.TrimPrefix(path, root))
			}
		}
		if errors.Is(err, fs.ErrNotExist) { // the servers are running
			return nil
		}
		return err
	})
	site.Must(t, err)
	return found
}

// unpacked decodes every zstd frame in some data, wherever it starts. So it also reads a replay inside a file of NATS.
func unpacked(t *testing.T, data []byte) []byte {
	magic := []byte{0x28, 0xb5, 0x2f, 0xfd}
	var all bytes.Buffer
	for i := bytes.Index(data, magic); i >= 0; i = bytes.Index(data, magic) {
		decoder, err := zstd.NewReader(bytes.NewReader(data[i:]), zstd.WithDecoderConcurrency(1))
		site.Must(t, err)
		_, _ = io.Copy(&all, decoder) // it fails at whatever follows the frames
		decoder.Close()
		data = data[i+len(magic):]
	}
	return all.Bytes()
}
