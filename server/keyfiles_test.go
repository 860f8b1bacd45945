package server

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestKeysExpireWhileTheServerRuns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys")
	lines := `expiry-time="20000103Z" ` + terminal.NewKey(t).Authorized() + "\n" + `expiry-time="20000102Z" ` + terminal.NewKey(t).Authorized()
	if err := os.WriteFile(path, []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) { // whose clock starts on 1 January 2000
		in := &instance{flags: &serveCommand{AdminKeys: path}, log: slog.Default()}
		if err := in.readKeys(); err != nil {
			t.Fatal(err)
		}
		for day, want := range []int{2, 1, 0} {
			if day > 0 {
				<-in.keys.expired
			}
			if got := in.keys.current().Admins; len(got) != want || time.Now().UTC().Day() != day+1 {
				t.Errorf("at %v the admins are %q, want %d", time.Now(), got, want)
			}
		}
		if in.keys.expired != nil {
			t.Error("still waiting for a key to expire")
		}
	})
}
