package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// WebKit starts WebKitGTK, which shares Safari's engine, and loads url.
func WebKit(t testing.TB, url string) *Tab {
	t.Helper()
	need.FullRun(t, need.Browser)
	address := freeAddress(t) // the driver does not say which port it got
	cmd := exec.Command(need.Program(t, "WebKitWebDriver"), "--host=127.0.0.1", fmt.Sprint("--port=", address.Port))
	_ = launch(t, cmd, address.String).Close()

	session := &httpSession{"http://" + address.String() + "/session"}
	d := webDriver{t, session.send}
	var made struct{ SessionID string }
	if err := json.Unmarshal(d.call(newSession, object{"capabilities": object{"alwaysMatch": capabilities()}}), &made); err != nil {
		t.Fatal(err)
	}
	session.url += "/" + made.SessionID
	return d.open(url)
}

func freeAddress(t testing.TB) *net.TCPAddr {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr)
}

type httpSession struct{ url string }

func (s *httpSession) send(c command, params object) (json.RawMessage, error) {
	var body []byte
	if c.method == http.MethodPost {
		body, _ = json.Marshal(params) // plain values always encode
	}
	request, err := http.NewRequest(c.method, s.url+c.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err = json.NewDecoder(response.Body).Decode(&answer); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, answer.Value)
	}
	return answer.Value, err
}
