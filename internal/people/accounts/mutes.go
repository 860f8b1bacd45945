package accounts

import "time"

// A Mute is a time of silence. Its zero value is none.
type Mute struct {
	Until  time.Time `json:"until"`
	Reason string    `json:"reason"`
}

// InForce reports whether the mute has not yet ended.
func (m Mute) InForce() bool { return time.Now().Before(m.Until) }

func longer(a, b Mute) Mute {
	if b.Until.After(a.Until) {
		return b
	}
	return a
}

// Mute returns the person's own mute.
func (r *Record) Mute() Mute {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.mute
}

// Mute returns the person's mute, or that of the connection's address if it is longer.
func (p *Presence) Mute() Mute { return longer(p.Record().Mute(), *p.addressMute.Load()) }

// SetMute starts or ends a person's mute, on every node. Storing it is up to the caller.
func (d *Directory) SetMute(r *Record, mute Mute) {
	defer d.watchMutes(d.Connections(r.ID))()
	r.mu.Lock()
	r.change(Change{Mute: mute})
	r.mu.Unlock()
	if mute.InForce() {
		d.hub.DropLobbyChat(r.ID)
	}
	d.silence(r)
}

// SetAddressMute starts or ends the mute that a connection has from its address.
func (d *Directory) SetAddressMute(p *Presence, mute Mute) {
	defer d.watchMutes([]*Presence{p})()
	p.addressMute.Store(&mute)
	d.silence(p.Record())
}

// watchMutes returns a function that tells those connections whose mute has changed since.
func (d *Directory) watchMutes(connections []*Presence) (tell func()) {
	before := make([]string, len(connections))
	for i, p := range connections {
		before[i] = d.MuteNotice(p.Mute())
	}
	return func() {
		for i, p := range connections {
			if now := d.MuteNotice(p.Mute()); now != before[i] {
				Notify([]*Presence{p}, "muted", now)
			}
		}
	}
}

// silence tells the hub for how long to say nothing of a person's comings and goings.
func (d *Directory) silence(r *Record) {
	var longest Mute
	connections := d.Connections(r.ID)
	for _, p := range connections {
		longest = longer(longest, p.Mute())
	}
	for _, p := range connections {
		p.Silence(longest.Until)
	}
}
