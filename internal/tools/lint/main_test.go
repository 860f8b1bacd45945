package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAHeaderMayOnlyGiveTheValueThatItTests(t *testing.T) {
	for source, refused := range map[string]bool{
		"if ok {}":                                 false,
		"if err := f(); err != nil {}":             false,
		"if s.n, err = f(); err != nil {}":         false,
		"if n := f(); ok {} else if n > 0 {}":      false,
		"switch n := f(); { case n > 0: }":         false,
		"switch v := f(); v.(type) {}":             false,
		"if mu.Unlock(); ok {}":                    true,
		"if n++; n > 0 {}":                         true,
		"if n += 2; n > 0 {}":                      true,
		"if n := f(); ok { g(n) }":                 true,
		"if n = f(); s.n > 0 {}":                   true,
		"if s.n = f(); s.n > 0 {}":                 true,
		"if ok {} else if cancel(); err != nil {}": true,
		"switch n = f(); { case ok: }":             true,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte("package a\nfunc _() {\n"+source+"\n}"), 0o600); err != nil {
			t.Fatal(err)
		}
		if found, err := checkTree(dir); err != nil || len(found) > 0 != refused {
			t.Errorf("%s gives %v, %v", source, found, err)
		}
	}
}
