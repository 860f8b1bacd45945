package arcade

import (
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// spareVisits are kept on a full server for admins, and for players who come
// back to a seat.
const spareVisits = 16

// A Visit is one admitted connection. It is a member of the hub, with an
// account or as a guest. Any goroutine may use it. Methods that take a context
// may wait about a second for the database.
type Visit struct {
	*accounts.Presence
	Arcade *Arcade

	// returning says that it came with an account.
	returning bool
	payer     atomic.Pointer[limits.Payer]
	viewing   viewing
	racing    racing
	// delivered are the direct messages that were waiting when it signed in.
	delivered atomic.Pointer[[]room.Event]
}

// Admit puts a caller in the lobby, as a guest if they have no account. It
// refuses with the code "server_full" or "shutdown". End the visit with Close or Drop.
func (a *Arcade) Admit(caller accounts.Caller) (*Visit, error) {
	if err := a.Admission.Check(); err != nil {
		return nil, err
	}
	a.admitting.Lock()
	defer a.admitting.Unlock()
	v := &Visit{Presence: a.People.Enter(caller), Arcade: a, returning: caller.Account.ID != 0}
	if err := v.checkPlace(); err != nil {
		v.Member.Close()
		a.People.Exit(v.Presence)
		return nil, err
	}
	v.choosePayer()
	if line := a.outage.Load(); line != nil {
		accounts.Notify([]*accounts.Presence{v.Presence}, "unavailable", *line)
	}
	a.Log.Info("player connected", "name", v.Person().Name, "via", caller.Via, "address", caller.Addr)
	return v, nil
}

func (v *Visit) checkPlace() error {
	a, limit := v.Arcade, v.Arcade.MaxPlayers
	if _, _, returning := v.Held(); returning || v.Admin() {
		limit += spareVisits
	} else if err := a.CheckLoad(); err != nil {
		return err
	}
	if a.MaxPlayers > 0 && a.People.Count() > limit {
		return refusal.New("server_full", "The server is full: it takes %s. Try again in a few minutes.", spec.Count(a.MaxPlayers, "player"))
	}
	return nil
}

// CheckLoad refuses with the code "server_full" while ticks run late or memory is short.
func (a *Arcade) CheckLoad() error {
	switch {
	case a.Late != nil && a.Late():
		return refusal.New("server_full", "The server is full: more players would slow the games in play. Try again in a few minutes.")
	case a.Memory != nil:
		return a.Memory.CheckNewcomer()
	}
	return nil
}

// choosePayer follows each change of account, so that a request needs no look-up.
func (v *Visit) choosePayer() { v.payer.Store(new(v.Arcade.payerOf(v.Presence))) }

func (a *Arcade) payerOf(p *accounts.Presence) limits.Payer {
	switch addr, record := p.Arrival().Addr, p.Record(); {
	case a.Moderator.IsAdmin(p.Arrival().Key):
		return limits.Alone(&record.Usage)
	case record.Guest():
		return a.Addresses.Guest(addr, &record.Usage)
	default:
		return a.Addresses.Account(addr, &record.Usage)
	}
}

// Payer returns who the visit's requests are counted against.
func (v *Visit) Payer() limits.Payer { return *v.payer.Load() }

// Admin reports whether the visit's key is an admin's now.
func (v *Visit) Admin() bool { return v.Arcade.Moderator.IsAdmin(v.Arrival().Key) }

// Close ends a visit that the player meant to end, and gives up the seat.
func (v *Visit) Close() {
	v.Arcade.visits.End(v.Presence)
	v.Member.Close()
	v.end()
}

// Drop ends a visit whose connection was lost, and keeps the seat for a while.
// After Close it does nothing, so it can be deferred.
func (v *Visit) Drop() {
	v.Arcade.visits.End(v.Presence)
	// A kept seat keeps its room running, with no connection to count against the address.
	_, inRoom := v.Room()
	if inRoom && !v.Onlooker.Load() && !v.Record().Guest() && v.Payer().Spend(limits.KeepSeat) != nil {
		v.Member.Close()
	}
	v.Member.Drop()
	v.end()
}

func (v *Visit) end() {
	v.viewing.replace(nil, true)
	v.Arcade.Notices.Leave(v.Presence)
	v.Arcade.Moderator.NoteExit(v.Presence)
	if v.Arcade.People.Exit(v.Presence) {
		person := v.Person()
		v.Arcade.Log.Info("player disconnected", "name", person.Name, "via", person.Via, "stayed", time.Since(v.Began).Round(time.Second))
	}
}

// CountSent adds to the traffic figures.
func (v *Visit) CountSent(bytes int) {
	v.BytesSent.Add(int64(bytes))
	v.Arcade.bytesSent.Add(int64(bytes))
}
