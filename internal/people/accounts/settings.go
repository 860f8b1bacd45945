package accounts

import (
	"maps"
	"regexp"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	maxSettings     = 64
	maxSettingValue = 1024
)

var settingName = regexp.MustCompile(`^[\w .:/-]{1,64}$`)

// Settings returns a copy of the saved settings. The front ends choose their
// names and values.
func (r *Record) Settings() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.settings)
}

// SettingChanged is the payload of an event that says that another of the account's
// connections has saved a setting. The record has its latest value.
type SettingChanged struct{ Name string }

// SaveSetting keeps a setting, or removes it if the value is empty, and tells the
// person's other connections. It does not wait for the database.
func (d *Directory) SaveSetting(p *Presence, name, value string) error {
	record := p.Record()
	if err := record.saveSetting(name, value); err != nil {
		return err
	}
	d.announceSetting(record.ID, name, p)
	return nil
}

func (d *Directory) announceSetting(id int64, name string, except *Presence) {
	if name == SettingPresence {
		d.peers.PeopleChanged()
	}
	for _, p := range d.Connections(id) {
		if p != except {
			p.Send(room.Event{Kind: room.Custom, Payload: SettingChanged{name}})
		}
	}
}

// announceSettingsSince is for a record that was read again, and may have missed some changes.
func (d *Directory) announceSettingsSince(r *Record, before map[string]string) {
	now := r.Settings()
	either := maps.Clone(now)
	maps.Copy(either, before)
	for name := range either {
		if now[name] != before[name] {
			d.announceSetting(r.ID, name, nil)
		}
	}
}

// Setting returns one that is saved, or nothing.
func (r *Record) Setting(name string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.settings[name]
}

func (r *Record) saveSetting(name, value string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch old := r.settings[name]; {
	case !settingName.MatchString(name):
		return refusal.New("bad_setting", "A setting's name has 1 to 64 letters, digits and simple punctuation.")
	case len(value) > maxSettingValue:
		return refusal.New("bad_setting", "A setting's value is at most %d bytes.", maxSettingValue)
	case value == old:
		return nil
	case old == "" && len(r.settings) >= maxSettings:
		return refusal.New("bad_setting", "An account has at most %d settings.", maxSettings)
	}
	c := Change{Field: Field{Setting: name}, Value: value}
	if r.Guest() {
		r.set(c)
	} else {
		r.change(c)
		r.store.SaveSetting(r.ID, name, value)
	}
	return nil
}

// SettingPresence is saved as Offline by a player who wants to be neither listed nor announced.
const (
	SettingPresence = store.SettingPresence
	Offline         = store.Offline
)

// AppearsOffline reports whether the person has chosen that.
func (r *Record) AppearsOffline() bool { return r.Setting(SettingPresence) == Offline }
