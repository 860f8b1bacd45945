package repository

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/store"
)

const (
	// AdminLinkLife is how long a link to the admin page works.
	AdminLinkLife = 10 * time.Minute
	// AdminSessionLife is how long the session that it starts lasts.
	AdminSessionLife = time.Hour
	// MaxAdminGrants bounds a key's links, and separately its sessions. One more replaces the oldest.
	MaxAdminGrants = 8
)

// An AdminGrant is an unused link to the admin page, or a session there.
type AdminGrant struct {
	// Digest is the hash of its secret, which only the admin has.
	Digest string `json:"digest"`
	// Key is the fingerprint of the admin's SSH key.
	Key     string    `json:"key"`
	Expires time.Time `json:"expires"`
}

// AdminGrants is a set of links or of sessions, oldest first. It is not safe for concurrent use.
type AdminGrants []AdminGrant

// Add also drops those that have expired, and the key's oldest if it has too many.
func (g *AdminGrants) Add(grant AdminGrant) {
	*g = slices.DeleteFunc(*g, func(old AdminGrant) bool { return old.Digest == grant.Digest || old.expired() })
	var own []string
	for _, old := range *g {
		if old.Key == grant.Key {
			own = append(own, old.Digest)
		}
	}
	if len(own) >= MaxAdminGrants {
		g.Remove(own[0])
	}
	*g = append(*g, grant)
}

// Find returns one that has not expired, or [store.ErrNotFound].
func (g *AdminGrants) Find(digest string) (AdminGrant, error) {
	for _, grant := range *g {
		if grant.Digest == digest && !grant.expired() {
			return grant, nil
		}
	}
	return AdminGrant{}, store.ErrNotFound
}

// Remove drops one, if it is there.
func (g *AdminGrants) Remove(digest string) {
	*g = slices.DeleteFunc(*g, func(grant AdminGrant) bool { return grant.Digest == digest })
}

// RemoveKey drops all of a key's.
func (g *AdminGrants) RemoveKey(key string) {
	*g = slices.DeleteFunc(*g, func(grant AdminGrant) bool { return grant.Key == key })
}

func (g AdminGrant) expired() bool { return !time.Now().Before(g.Expires) }

// adminSessions are kept in memory alone, so that no backup holds one. A restart forgets them.
type adminSessions struct {
	mu              sync.Mutex
	links, sessions AdminGrants
}

// AddAdminLink notes a new link of a key.
func (s *adminSessions) AddAdminLink(_ context.Context, key, link string) (AdminGrant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	grant := AdminGrant{link, key, time.Now().Add(AdminLinkLife)}
	s.links.Add(grant)
	return grant, nil
}

// StartAdminSession uses up a link for a session, or returns [store.ErrNotFound].
func (s *adminSessions) StartAdminSession(_ context.Context, link, session string) (AdminGrant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	used, err := s.links.Find(link)
	if err != nil {
		return AdminGrant{}, err
	}
	s.links.Remove(link)
	grant := AdminGrant{session, used.Key, time.Now().Add(AdminSessionLife)}
	s.sessions.Add(grant)
	return grant, nil
}

// AdminSession returns one that still lasts, or [store.ErrNotFound].
func (s *adminSessions) AdminSession(_ context.Context, session string) (AdminGrant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sessions.Find(session)
}

// EndAdminSession ends one.
func (s *adminSessions) EndAdminSession(_ context.Context, session string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions.Remove(session)
	return nil
}

// RevokeAdminKey ends all of a key's links and sessions.
func (s *adminSessions) RevokeAdminKey(_ context.Context, key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.links.RemoveKey(key)
	s.sessions.RemoveKey(key)
	return nil
}
