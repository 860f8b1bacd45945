package gen

import (
	"bytes"
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the repository's generated files")

func TestGeneratedFilesAreFresh(t *testing.T) {
	for language, out := range map[string]string{"go": "../../..", "js": "../../../wsbridge/web/protocol.js"} {
		_, outputs, err := generate(language, "../../../protocol/hovershell.proto", out)
		if err != nil {
			t.Fatal(err)
		}
		if *update {
			if err := write(outputs, t.Output()); err != nil {
				t.Fatal(err)
			}
		}
		for _, file := range outputs {
			if old, err := os.ReadFile(file.path); err != nil || !bytes.Equal(old, file.text) {
				t.Errorf("%s is stale: run go generate ./protocol", file.path)
			}
		}
	}
}
