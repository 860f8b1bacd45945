package gen

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const smallSchema = `syntax = "proto3";
package small;
// @gogs:Components
message Components { Own Own = 32; }
message Own { Wave Wave = 1; }
message Wave { string text = 1; }
`

func TestMistakesAreReportedWithFileAndLine(t *testing.T) {
	for _, c := range []struct{ language, old, replacement, want string }{
		{"go", "text = 1;", "text = 1", ":6:32: syntax error"},
		{"go", "string text", "Missing text", ":6:16: field small.Wave.text: unknown type Missing"},
		{"go", "package small;", `import "gone.proto";`, ":2:8: open "},
		{"go", smallSchema, "", `:1:1: the schema must begin with syntax = "proto3"`},
		{"go", "// @gogs:Components", "", ":1:1: no message has the comment // @gogs:Components"},
		{"go", "message Own {", "// @gogs:Components\nmessage Own {", ":6:1: only one message"},
		{"go", "Wave Wave = 1;", "", ":4:1: Components lists no component with an action"},
		{"go", "= 32", "= 64", ":4:22: component Own has number 64, and the header holds at most 63"},
		{"go", "Wave = 1", "Wave = 65536", ":5:15: action Wave has number 65536"},
		{"go", "Wave Wave", "string Wave", ":5:15: action Wave must be a single message"},
		{"go", "Wave Wave", "Wave Join", ":5:15: action Join clashes with hovershell.Lobby.Join"},
		{"go", "Wave Wave", "Wave Input", ":5:15: the action name Input is kept"},
		{"go", "string text", "string action", ":6:16: Wave cannot have a field called action"},
		{"go", "Wave Wave", "Wave Dispatch", ":5:15: the generated Go needs the name Dispatch"},
		{"go", "package small;", "message Client {}", ":2:1: the generated Go needs the name Client"},
		{"go", "message Own { Wave", "import \"google/protobuf/empty.proto\";\nmessage Own { google.protobuf.Empty", ":6:15: action Wave must be a message of your own"},
		{"js", "string text", "map<string, bool> text", ":6:16: field text: the JavaScript client cannot do a map"},
		{"js", "string text", "optional string text", ":6:16: field text: the JavaScript client cannot do an optional"},
		{"csharp", "string text = 1;", "oneof o { string text = 1; }", ":6:26: field text: the C# client cannot do a oneof"},
		{"csharp", "message Wave { string", "import \"google/protobuf/any.proto\";\nmessage Wave { google.protobuf.Any", ":7:16: field text: the C# client cannot do google.protobuf.Any"},
	} {
		file := writeFile(t, filepath.Join(t.TempDir(), "small.proto"), strings.Replace(smallSchema, c.old, c.replacement, 1))
		out := filepath.Join(t.TempDir(), "out")
		if err := Run(c.language, file, out, io.Discard); err == nil || !strings.HasPrefix(err.Error(), file+c.want) {
			t.Errorf("%q: got %v, want %s", c.replacement, err, c.want)
		}
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%q: something was written", c.replacement)
		}
	}
}

func TestBadArguments(t *testing.T) {
	for _, c := range [][3]string{{"rust", "", "use go, js or csharp"}, {"go", "gone.proto", "gone.proto: no such file"}, {"js", "testdata", "is a directory"}} {
		if err := Run(c[0], c[1], t.TempDir(), io.Discard); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestASchemaSavedOnWindowsGivesTheSameCode(t *testing.T) {
	text := strings.Replace(smallSchema, "message Wave", "// Wave greets\n// the room.\nmessage Wave", 1)
	clean := writeFile(t, filepath.Join(t.TempDir(), "small.proto"), text)
	windows := writeFile(t, filepath.Join(t.TempDir(), "small.proto"), "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	for _, language := range []string{"go", "js", "csharp"} {
		_, want, err := generate(language, clean, ".")
		if err != nil {
			t.Fatal(err)
		}
		_, got, err := generate(language, windows, ".")
		if err != nil {
			t.Fatal(err)
		}
		for i := range want {
			if string(got[i].text) != string(want[i].text) {
				t.Errorf("%s differs", want[i].path)
			}
		}
	}
}

func TestRunningAgainReplacesOnlyGeneratedFiles(t *testing.T) {
	out := t.TempDir()
	file := writeFile(t, filepath.Join(out, "small.proto"), smallSchema)
	mustGenerate(t, "go", file, out)
	logic := writeFile(t, filepath.Join(out, "small", "logic.go"), "package small // mine")
	server := filepath.Join(out, "small", "small.server.go")

	writeFile(t, file, strings.Replace(smallSchema, "Wave = 1;", "Wave = 1; Wave Bow = 2;", 1))
	mustGenerate(t, "go", file, filepath.Join(out, "small"))
	if !strings.Contains(readFile(t, server), "Bow(call") || readFile(t, logic) != "package small // mine" {
		t.Error("the new action is missing, or the logic was touched")
	}

	writeFile(t, server, "package small // taken over")
	writeFile(t, file, smallSchema)
	err := Run("go", file, out, io.Discard)
	if err == nil || !strings.Contains(err.Error(), server+" was not written by gen") {
		t.Errorf("got %v", err)
	}
	if readFile(t, server) != "package small // taken over" || !strings.Contains(readFile(t, filepath.Join(out, "small", "small.actions.go")), "Bow") {
		t.Error("a refused run changed a file")
	}
}
