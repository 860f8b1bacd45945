package wsbridge

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
	"github.com/hovershell/hovershell/wsbridge/internal/proxy"
)

const shutdownNotice = "The server is shutting down."

func (b *Bridge) serveSocket(w http.ResponseWriter, r *http.Request) {
	if err := b.checkOrigin(r); err != nil {
		writeRefusal(w, err)
		return
	}
	// A page cannot read why a handshake failed, so refusals come as packets.
	arrival, held := b.arrival(r), place{kind: limits.Connection}
	var pastLimit, err error
	if held.release, pastLimit = b.arcade.Addresses.Connect(arrival.Addr); pastLimit != nil {
		held.kind = limits.Undecided
		if held.release, err = b.arcade.Addresses.Hold(arrival.Addr, held.kind); err != nil {
			writeRefusal(w, pastLimit)
			return
		}
	}
	conn, err := upgrade(w, r)
	if err != nil {
		held.release()
		return
	}
	s := b.newSession(conn, arrival, held)
	s.wantsDeltas = r.URL.Query().Get("deltas") == "1"
	b.run(conn, s.leavePlace, func() {
		if pastLimit != nil {
			s.serveIfRoom(pastLimit)
		} else {
			s.serve(nil)
		}
	})
}

func (b *Bridge) serveRelay(w http.ResponseWriter, r *http.Request) {
	if !b.config.ChatRelay {
		writeRefusal(w, refusal.New("not_found", "The chat relay is off. The flag --chat-relay turns it on."))
		return
	}
	releaseAddress, err := b.admitAddress(r, false)
	if err != nil {
		writeRefusal(w, err)
		return
	}
	admitted, cancel := b.arcade.Moderator.UntilBanned(b.running, b.address(r))
	release := func() {
		cancel()
		b.relayed.Add(-1)
		releaseAddress()
	}
	// The relay has as many places as there are for players, and takes none of theirs.
	if count, most := b.relayed.Add(1), b.arcade.MaxPlayers; most > 0 && int(count) > most {
		release()
		writeRefusal(w, refusal.New("server_full", "The chat relay is full: it takes %s.", spec.Count(most, "connection")))
		return
	}
	conn, err := upgrade(w, r)
	if err != nil {
		release()
		return
	}
	payer := b.arcade.Addresses.Guest(b.address(r), new(limits.Usage))
	conn.Payer = func() limits.Payer { return payer }
	b.run(conn, release, func() { b.relay.Serve(admitted, conn) })
}

func upgrade(w http.ResponseWriter, r *http.Request) (*link.Conn, error) {
	return link.Upgrade(w, r, func(_ int, reason error) {
		writeRefusal(w, refusal.New("bad_request", "This address takes only WebSocket connections: %v", reason))
	})
}

func (b *Bridge) checkOrigin(r *http.Request) error {
	if b.origins.Allow(r) {
		return nil
	}
	return refusal.New("bad_origin", "Pages from %.100s may not connect. The host can name it as the public URL or an allowed origin.", r.Header.Get("Origin"))
}

// admitAddress counts a connection from a request's address, unless that is
// barred. On a private server, only one that will sign in is let through.
func (b *Bridge) admitAddress(r *http.Request, signsIn bool) (release func(), err error) {
	if err := b.checkOrigin(r); err != nil {
		return nil, err
	}
	if err := b.arcade.Admission.Check(); err != nil {
		return nil, err
	}
	arrival := b.arrival(r)
	if release, err = b.arcade.Addresses.Connect(arrival.Addr); err != nil {
		return nil, err
	}
	if _, err := b.arcade.Identify(r.Context(), arrival); err != nil && (!signsIn || refusal.Code(err) != "private") {
		release()
		return nil, err
	}
	return release, nil
}

// run serves a connection on a goroutine of its own, which lets the HTTP server
// free the request and its buffers.
func (b *Bridge) run(conn *link.Conn, release, serve func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running.Err() != nil {
		conn.Close()
		release()
		return
	}
	b.connections.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				b.logPanic(cause)
			}
		}()
		defer release()
		defer conn.Close()
		defer context.AfterFunc(b.running, conn.CloseSoon)()
		serve()
	})
}

func (b *Bridge) logPanic(cause any) {
	b.log.Error("web connection panicked", "panic", cause, "stack", string(debug.Stack()))
}

func (b *Bridge) address(r *http.Request) netip.Addr {
	return proxy.ClientAddress(r, b.config.TrustedProxies)
}

func (b *Bridge) arrival(r *http.Request) accounts.Arrival {
	page := url.URL{Scheme: "http", Host: r.Host, Path: "/"}
	// These headers tell of a proxy that has taken off the TLS. A false one misleads only its sender.
	if r.TLS != nil || r.Header.Get("Origin") == "https://"+r.Host || r.Header.Get("X-Forwarded-Proto") == "https" {
		page.Scheme = "https"
	}
	return accounts.Arrival{
		Addr:  b.address(r),
		Via:   accounts.ViaWeb,
		Host:  cmp.Or(b.config.PublicURL, &page).Hostname(),
		Page:  page.String(),
		Label: deviceLabel(r.UserAgent()),
	}
}

// deviceLabel helps a player to tell linked browsers apart. Browsers claim to
// be one another, so the order of the names matters.
func deviceLabel(userAgent string) string {
	first := func(names ...string) string {
		for _, name := range names {
			if strings.Contains(userAgent, name) {
				return name
			}
		}
		return ""
	}
	browser, system := first("Firefox", "Chrome", "Safari"), first("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")
	if browser == "" || system == "" {
		return "a program"
	}
	return browser + " on " + system
}
