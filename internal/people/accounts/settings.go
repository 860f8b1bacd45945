package accounts

import (
	"maps"
	"regexp"

	"github.com/hovershell/hovershell/internal/text/refusal"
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

// SaveSetting keeps a setting, or removes it if the value is empty. It does not
// wait for the database.
func (r *Record) SaveSetting(name, value string) error {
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
