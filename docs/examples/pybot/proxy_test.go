package pybot_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
)

// probe fails if a request to the duel would go to a proxy. It asks what websockets 15 and
// later ask, so it also holds where an older one is installed.
const probe = `import os, sys, urllib.request as r
sys.exit(not r.proxy_bypass(os.environ["HOVERSHELL_URL"].split("/")[2]) or not r.proxy_bypass("intranet.test") or r.getproxies().get("http") is None)`

func TestNoProxyComesBetweenProgramsOnOneMachine(t *testing.T) {
	t.Parallel()
	hovershell, python, server := host.Build(t), python(t), host.Start(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the proxy got %s %s", r.Method, r.RequestURI)
		w.WriteHeader(http.StatusBadGateway)
	}))
	t.Cleanup(proxy.Close)
	goBot := filepath.Join(t.TempDir(), "tankbot")
	if out, err := exec.Command("go", "build", "-o", goBot, "../tankbot").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	for name, spell := range map[string]func(string) string{"small letters": strings.ToLower, "capitals": strings.ToUpper} {
		t.Run(name, func(t *testing.T) {
			run := func(args ...string) []byte {
				t.Helper()
				var log bytes.Buffer
				command := exec.CommandContext(t.Context(), hovershell, args...)
				command.Env, command.Stderr = []string{"PATH=" + os.Getenv("PATH"), spell("no_proxy") + "=intranet.test", "PROBE=" + probe}, &log
				for _, variable := range strings.Fields("http_proxy https_proxy all_proxy ws_proxy wss_proxy") {
					command.Env = append(command.Env, spell(variable)+"="+proxy.URL)
				}
				out, err := command.Output()
				if err != nil {
					t.Fatalf("%s: %v\n%s", args[0], err, &log)
				}
				return out
			}
			out := run("duel", "tanks", python+` -c "$PROBE" && `+python+" bot.py", goBot, "--rounds", "1", "--time", "1s", "--patience", "1m", "--json")
			var report struct{ Players []struct{ Forfeits int } }
			if err := json.Unmarshal(out, &report); err != nil || report.Players[0].Forfeits+report.Players[1].Forfeits > 0 {
				t.Errorf("%v\n%s", err, out)
			}
			run("health", "--http", server.HTTP)
			run("bench", "--via", "protobuf", "--players", "1", "--time", "1s")
		})
	}
}
