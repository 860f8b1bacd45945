package moderation

import (
	"context"
	"net/netip"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// checksAtOnce bounds the questions to the store while catching up, which every process may be doing.
const checksAtOnce = 8

// Peers are the moderators of a server's other processes.
type Peers interface {
	// Enforce has them call [Moderator.EnforceHere]. It does not wait.
	Enforce(Sanctioned)
	// SendUpdate has them call [Moderator.UpdateHere]. It does not wait.
	SendUpdate(Update)
	// AwaitObeyed returns once they have obeyed this process's orders so far, or have been silent for a while.
	AwaitObeyed()
	// Caveat is what an admin should know of an order that is not stored, or nothing.
	Caveat() string
	// ShareKeys takes this process's lists. It calls use with those that count, now and whenever they change.
	ShareKeys(own Keys, use func(Keys))
}

// NoPeers is the [Peers] of a server that is one process.
type NoPeers struct{}

// Enforce has nobody to tell.
func (NoPeers) Enforce(Sanctioned) {}

// SendUpdate has nobody to tell.
func (NoPeers) SendUpdate(Update) {}

// AwaitObeyed has nobody to wait for.
func (NoPeers) AwaitObeyed() {}

// Caveat is empty.
func (NoPeers) Caveat() string { return "" }

// ShareKeys uses the only lists that there are.
func (NoPeers) ShareKeys(own Keys, use func(Keys)) { use(own) }

// An Update is something stored that every process must hear of. One of its fields is set.
type Update struct {
	MOTD  *store.MOTD `json:"motd,omitzero"`
	Alert *Alert      `json:"alert,omitzero"`
}

func (m *Moderator) share(u Update) {
	m.config.Peers.SendUpdate(u)
	m.UpdateHere(u)
}

// UpdateHere passes an update on to this process's connections. It does not wait for the store.
func (m *Moderator) UpdateHere(u Update) {
	if u.MOTD != nil {
		m.motd.Store(u.MOTD)
		m.showMOTD()
	}
	if u.Alert != nil {
		m.alert(*u.Alert)
	}
}

// Sanctioned names whom a new ban or mute is on: an account, or addresses.
type Sanctioned struct {
	Player    int64        `json:"player"`
	Addresses netip.Prefix `json:"addresses"`
	Mute      bool         `json:"mute"`
}

// enforce applies a stored sanction to those who are connected anywhere.
func (m *Moderator) enforce(c store.Sanction) {
	s := Sanctioned{c.Player, c.Address, c.Mute}
	m.config.Peers.Enforce(s)
	m.EnforceHere(s)
}

// EnforceHere applies a stored sanction to this process's connections. It waits for the store.
func (m *Moderator) EnforceHere(s Sanctioned) {
	if s.Player != 0 {
		m.Review(m.config.People.Connections(s.Player))
		return
	}
	there := slices.DeleteFunc(m.config.People.Everyone(), func(p *accounts.Presence) bool {
		return !s.Addresses.Contains(p.Arrival().Addr.Unmap())
	})
	banned := m.Review(there)
	var departed []int64
	if !s.Mute {
		m.dismissAnonymous(s.Addresses)
		departed = m.departed.within(s.Addresses)
	}
	m.hideLines(banned, departed)
}

// hideLines is for those whom a ban has put out, and the guests who had left its addresses before.
func (m *Moderator) hideLines(banned []room.Person, speakers []int64) {
	for _, person := range banned {
		speakers = append(speakers, person.ID)
		if person.Guest() { // this is the only way to ban one
			m.config.Hub.Hide(person)
		}
	}
	if len(speakers) == 0 {
		return
	}
	m.config.Hub.RemoveLines(room.Removal{Speakers: speakers})
	if err := m.config.Store.HideLines(context.Background(), speakers); err != nil {
		m.config.Log.Warn("banned players' lines stay in the admins' list of chat", "error", err)
	}
}

// CatchUp holds every connection of this process to what is stored, after orders were missed.
// It closes none that it cannot check, and after an error it is to be tried again.
func (m *Moderator) CatchUp(ctx context.Context) error {
	checks, ctx := errgroup.WithContext(ctx)
	checks.SetLimit(checksAtOnce)
	checks.Go(func() error { return m.reviewAnonymous(ctx) })
	checks.Go(func() error { return m.RefreshMOTD(ctx) })
	for _, p := range m.config.People.Everyone() {
		checks.Go(func() error {
			if err := m.config.People.Refresh(ctx, p); err != nil {
				return err
			}
			err := m.readmit(ctx, p)
			if code := refusal.Code(err); code == "banned" || code == "private" {
				p.Dismiss(code, err.Error())
				if code == "banned" {
					m.config.Hub.RemoveLines(room.Removal{Speakers: []int64{p.Person().ID}})
				}
				return nil
			}
			return err
		})
		if ctx.Err() != nil {
			break
		}
	}
	return checks.Wait()
}
