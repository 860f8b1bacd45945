// Package hook is a webhook on loopback, which keeps what a server posts to it.
package hook

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
)

// Secret is in the path of every hook's address.
const Secret = "s3cr3t-t0ken"

// A Post is what an address that is neither Discord's nor Slack's gets.
type Post struct{ Event, Text, URL string }

// A Hook lasts until the test ends.
type Hook struct {
	Address string

	t     testing.TB
	mu    sync.Mutex
	posts []Post
}

// Start returns a hook that takes every post.
func Start(t testing.TB) *Hook {
	h, routes := &Hook{t: t}, http.NewServeMux()
	routes.HandleFunc("POST /"+Secret, func(_ http.ResponseWriter, r *http.Request) {
		var post Post
		if err := json.NewDecoder(r.Body).Decode(&post); err != nil {
			t.Errorf("the hook got no JSON: %v", err)
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		h.posts = append(h.posts, post)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	h.Address = server.URL + "/" + Secret
	return h
}

// Next waits for the oldest post that it has not yet returned, and ends the test unless that is of the event.
func (h *Hook) Next(event string) (post Post) {
	h.t.Helper()
	host.Eventually(h.t, "the hook to be told of a "+event, func() bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		if len(h.posts) == 0 {
			return false
		}
		post, h.posts = h.posts[0], h.posts[1:]
		return true
	})
	if post.Event != event {
		h.t.Fatalf("the hook got %+v, want a %s", post, event)
	}
	return post
}
