package kit_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/tools/kit"
)

const engine = "../../.."

func mustInit(t *testing.T, folder string, options kit.Options) string {
	t.Helper()
	options.Dir, options.Engine = filepath.Join(t.TempDir(), folder), engine
	if err := kit.Init(options, io.Discard); err != nil {
		t.Fatal(err)
	}
	return options.Dir
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, text string, path ...string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(path...), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheGameIsNamedAfterItsFolder(t *testing.T) {
	for folder, name := range map[string]string{"gems": "gems", "new/My Game_2": "mygame2", "light-cycles/.": "lightcycles", "message": "message"} {
		if source := read(t, mustInit(t, folder, kit.Options{}), "game/game.go"); !strings.Contains(source, `"`+name+`"`) {
			t.Errorf("%s: no game called %s in\n%s", folder, name, source)
		}
	}
}

func TestRefusalsNameTheCauseAndWriteNothing(t *testing.T) {
	other := t.TempDir()
	write(t, "module example.com/other\n\ngo 1.26\n", other, "go.mod")
	for _, c := range []struct {
		options kit.Options
		cause   string
	}{
		{kit.Options{Dir: "3d", Engine: engine}, `"3d" will not do`},
		{kit.Options{Dir: "戦車", Engine: engine}, "letters (a to z)"},
		{kit.Options{Dir: strings.Repeat("x", 21), Engine: engine}, "up to 20"},
		{kit.Options{Dir: "top", Engine: engine}, "already a command"},
		{kit.Options{Dir: "gems"}, "--engine is needed"},
		{kit.Options{Dir: "gems", Engine: t.TempDir()}, "go.mod: no such file"},
		{kit.Options{Dir: "gems", Engine: other}, "holds another module"},
		{kit.Options{Dir: "gems", Engine: engine, Name: "Gems"}, `--name "Gems"`},
		{kit.Options{Dir: "gems", Engine: engine, Namespace: "a: b"}, `--namespace "a: b"`},
		{kit.Options{Dir: "gems", Engine: engine, Expose: "ingress"}, "service or hostport"},
		{kit.Options{Dir: "gems", Engine: engine, Template: "../skeleton"}, "arcade or cards"},
	} {
		parent := t.TempDir()
		c.options.Dir = filepath.Join(parent, c.options.Dir)
		if err := kit.Init(c.options, io.Discard); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %s", err, c.cause)
		}
		if written, _ := os.ReadDir(parent); len(written) > 0 {
			t.Errorf("%s: wrote %v", c.cause, written)
		}
	}
}

func TestAFolderInUseIsLeftAlone(t *testing.T) {
	dir := mustInit(t, "gems", kit.Options{})
	write(t, "mine", dir, "main.go")
	write(t, "", dir, "notes")
	for target, cause := range map[string]string{dir: "is not empty", filepath.Join(dir, "notes"): "not a directory"} {
		if err := kit.Init(kit.Options{Dir: target, Engine: engine}, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	if read(t, dir, "main.go") != "mine" {
		t.Error("main.go was replaced")
	}
}
