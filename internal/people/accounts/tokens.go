package accounts

import (
	"cmp"
	"crypto/rand"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// The shortest is as long as the server's own, which have 128 bits.
const minTokenLength, maxTokenLength = 26, 128

// ProposeToken sets the connection's [Arrival.NewToken].
func (p *Presence) ProposeToken(token string) {
	next := *p.identity.Load()
	next.arrival.NewToken = token
	p.identity.Store(&next)
}

// withToken gives a browser or a bot that has no token the one that it proposed, or a new one.
func (r Arrival) withToken() (Arrival, error) {
	if r.Via != ViaWeb || r.Token != "" {
		return r, nil
	}
	r.Token = cmp.Or(r.NewToken, rand.Text())
	if len(r.Token) < minTokenLength || len(r.Token) > maxTokenLength {
		return r, refusal.New("bad_message", "A new_token has %d to %d random characters.", minTokenLength, maxTokenLength)
	}
	return r, nil
}
