package moderation

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// revokeWait bounds how long a change of the keys waits for the home, which also revokes by itself.
const revokeWait = time.Second

var (
	errBadLink = refusal.New("bad_link", "That link has been used, or is more than %.0f minutes old.", repository.AdminLinkLife.Minutes())
	// ErrNoSession refuses whoever has no session on the admin page.
	ErrNoSession = refusal.New("not_admin", "This is for the server's admins, who sign in with the SSH command admin-link.")
)

// Sessions are those of the admin page. A one-time link starts one, and it acts for the SSH key that made the link.
// The store has them, so a link from one node works on any other.
type Sessions struct {
	m *Moderator

	mu sync.Mutex
	// known are those that the store has vouched for. They count while it is out of reach, which is when the host wants the page.
	known repository.AdminGrants
}

func digest(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// NewLink returns the secret of a link for an admin's key.
func (s *Sessions) NewLink(ctx context.Context, key string) (secret string, expires time.Time, err error) {
	secret = rand.Text()
	grant, err := s.m.config.Store.AddAdminLink(ctx, key, digest(secret))
	return secret, grant.Expires, store.Refusal(s.m.config.Log, err)
}

// Start uses up a link, and returns a session with its token. It refuses with the code "bad_link".
func (s *Sessions) Start(ctx context.Context, link string) (token string, session repository.AdminGrant, err error) {
	token = rand.Text()
	session, err = s.m.config.Store.StartAdminSession(ctx, digest(link), digest(token))
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && !s.m.IsAdmin(session.Key):
		return "", repository.AdminGrant{}, errBadLink
	case err != nil:
		return "", repository.AdminGrant{}, store.Refusal(s.m.config.Log, err)
	}
	s.change(func() { s.known.Add(session) })
	return token, session, nil
}

// Known reports whether this process has seen a token work. It does not ask the store.
func (s *Sessions) Known(token string) bool {
	_, err := s.recall(token)
	return err == nil
}

// Find returns the session of a token, or refuses with [ErrNoSession].
func (s *Sessions) Find(ctx context.Context, token string) (repository.AdminGrant, error) {
	if token == "" {
		return repository.AdminGrant{}, ErrNoSession
	}
	session, err := s.m.config.Store.AdminSession(ctx, digest(token))
	known, unknown := s.recall(token)
	if errors.Is(err, store.ErrUnavailable) && unknown == nil {
		session, err = known, nil
	}
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && !s.m.IsAdmin(session.Key):
		s.change(func() { s.known.Remove(digest(token)) })
		return repository.AdminGrant{}, ErrNoSession
	case err != nil:
		return repository.AdminGrant{}, store.Refusal(s.m.config.Log, err)
	case unknown != nil:
		s.change(func() { s.known.Add(session) })
	}
	return session, nil
}

// End signs a token out.
func (s *Sessions) End(ctx context.Context, token string) error {
	s.change(func() { s.known.Remove(digest(token)) })
	return store.Refusal(s.m.config.Log, s.m.config.Store.EndAdminSession(ctx, digest(token)))
}

// revokeUnlisted ends the links and sessions of former admins, so that listing a key again brings none back.
func (s *Sessions) revokeUnlisted(former []string) {
	ctx, cancel := context.WithTimeout(context.Background(), revokeWait)
	defer cancel()
	for _, key := range former {
		if !s.m.IsAdmin(key) {
			s.change(func() { s.known.RemoveKey(key) })
			_ = s.m.config.Store.RevokeAdminKey(ctx, key) // it fails only on an edge
		}
	}
}

func (s *Sessions) recall(token string) (repository.AdminGrant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known.Find(digest(token))
}

func (s *Sessions) change(known func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known()
}
