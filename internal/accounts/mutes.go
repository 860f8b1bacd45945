package accounts

import "time"

// A Mute is a time of silence. Its zero value is none.
type Mute struct {
	Until  time.Time
	Reason string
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

// SetMute starts or ends a person's mute. Storing it is up to the caller.
func (d *Directory) SetMute(r *Record, mute Mute) {
	r.mu.Lock()
	r.mute = mute
	r.mu.Unlock()
	d.silence(r)
}

// SetAddressMute starts or ends the mute that a connection has from its address.
func (d *Directory) SetAddressMute(p *Presence, mute Mute) {
	p.addressMute.Store(&mute)
	d.silence(p.Record())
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
