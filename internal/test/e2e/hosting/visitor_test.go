package hosting

import (
	"crypto/tls"
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/internal/test/need"
)

// elsewhere is a second loopback address, to tell a player from a proxy.
func elsewhere(t *testing.T) string {
	needLinux(t)
	return "127.0.0.2"
}

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		need.Missing(t, "this needs Linux")
	}
}

// A visitor is a web client. The zero value comes from 127.0.0.1.
type visitor struct {
	from   string
	tls    *tls.Config
	header http.Header
}

func (v visitor) dialer() *net.Dialer {
	return &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(v.from)}}
}

// fetch returns the status, and as text the last URL, the protocol and the body.
func (v visitor) fetch(t *testing.T, url string) (status int, text string) {
	t.Helper()
	transport := &http.Transport{DialContext: v.dialer().DialContext, TLSClientConfig: v.tls.Clone(), ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	response, err := (&http.Client{Transport: transport, Timeout: patience}).Get(url)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, response.Request.URL.String() + " " + response.Proto + "\n" + string(body)
}

func (v visitor) get(t *testing.T, url string) string {
	t.Helper()
	status, text := v.fetch(t, url)
	if status != http.StatusOK {
		t.Fatalf("%d from %s", status, text)
	}
	return text
}

// A message is a packet in plain JSON.
type message map[string]any

type socket struct {
	*websocket.Conn
	t      *testing.T
	joined message
}

func (v visitor) dial(t *testing.T, url string) (*socket, error) {
	dialer := websocket.Dialer{NetDialContext: v.dialer().DialContext, TLSClientConfig: v.tls, HandshakeTimeout: patience}
	conn, response, err := dialer.Dial(url, v.header)
	if response != nil {
		defer response.Body.Close()
	}
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { _ = conn.Close() })
	return &socket{Conn: conn, t: t}, nil
}

// ask opens a socket and sends its first packet.
func (v visitor) ask(t *testing.T, url, action string, fields message) *socket {
	t.Helper()
	s, err := v.dial(t, url)
	check(t, err)
	s.send(action, fields)
	return s
}

func (v visitor) join(t *testing.T, url string, fields message) *socket {
	t.Helper()
	s := v.ask(t, url, "Join", fields)
	s.joined = s.awaitText("Joined", "")
	return s
}

func (s *socket) send(action string, fields message) {
	s.t.Helper()
	packet := message{"action": action}
	maps.Copy(packet, fields)
	check(s.t, s.WriteJSON(packet))
}

// awaitText reads up to the next packet of an action that has text in it.
func (s *socket) awaitText(action, text string) message {
	s.t.Helper()
	check(s.t, s.SetReadDeadline(time.Now().Add(patience)))
	for {
		_, data, err := s.ReadMessage()
		if err != nil {
			s.t.Fatalf("waiting for %s with %q: %v", action, text, err)
		}
		var packet message
		check(s.t, json.Unmarshal(data, &packet))
		if packet["action"] == action && strings.Contains(string(data), text) {
			return packet
		}
		if packet["action"] == "Error" || packet["action"] == "Bye" {
			s.t.Fatalf("waiting for %s with %q: got %s", action, text, data)
		}
	}
}
