// Package need skips the tests that a run cannot include, and keeps a list of them.
package need

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Program returns the path of the first of names that is installed. Without
// one the test is skipped, except in CI, where it fails.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		// Debian keeps servers in /usr/sbin, which is not on a user's PATH.
		for _, candidate := range []string{name, "/usr/sbin/" + name} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path
			}
		}
	}
	Missing(t, strings.Join(names, " or ")+" is not installed")
	return ""
}

// Missing skips a test that this machine cannot run, or fails it in CI.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s, and nothing may skip in CI", why)
	}
	skip(t, t.Name()+", because "+why)
}

func skip(t testing.TB, what string) {
	t.Helper()
	// The test command names this file, and prints it at the end.
	if list, err := os.OpenFile(os.Getenv("HOVERSHELL_TEST_SKIPS"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
		fmt.Fprintln(list, what)
		_ = list.Close()
	}
	t.Skip(what)
}
