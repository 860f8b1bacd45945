package gen

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/need"
)

func mustGenerate(t *testing.T, language, protoFile, out string) string {
	t.Helper()
	if err := Run(language, protoFile, out, io.Discard); err != nil {
		t.Fatal(err)
	}
	return out
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// execute runs a program to its end, and returns what it printed.
func execute(t *testing.T, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, need.Program(t, program), args...)
	command.Stderr = t.Output()
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, printed)
	}
	return string(printed)
}

// runJS runs a script, whose first argument is the module made from protoFile.
func runJS(t *testing.T, protoFile, script string, args ...string) string {
	t.Helper()
	module := mustGenerate(t, "js", protoFile, filepath.Join(t.TempDir(), "client.mjs"))
	return execute(t, "node", append([]string{"--experimental-websocket", "--no-warnings", script, module}, args...)...)
}

// runCSharp builds a program with the client made from protoFile, and runs it.
func runCSharp(t *testing.T, protoFile, source string, args ...string) string {
	t.Helper()
	client := mustGenerate(t, "csharp", protoFile, filepath.Join(t.TempDir(), "Client.cs"))
	program := filepath.Join(t.TempDir(), "program.exe")
	execute(t, "mcs", "-warnaserror", "-out:"+program, client, source)
	return execute(t, "mono", append([]string{program}, args...)...)
}
