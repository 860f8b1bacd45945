package arcade

import (
	"maps"
	"regexp"
)

const (
	maxSettings     = 64
	maxSettingValue = 1024
)

var settingName = regexp.MustCompile(`^[\w .:/-]{1,64}$`)

// Settings returns a copy of the saved settings. The front ends choose their
// names and values.
func (v *Visit) Settings() map[string]string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return maps.Clone(v.caller.Account.Settings)
}

// SaveSetting keeps a setting on the account, or for the visit if it is a
// guest's. An empty value removes it. It does not wait for the database.
func (v *Visit) SaveSetting(name, value string) error {
	settings := v.Settings()
	_, exists := settings[name]
	switch {
	case !settingName.MatchString(name):
		return refuse("bad_setting", "A setting's name has 1 to 64 letters, digits and simple punctuation.")
	case len(value) > maxSettingValue:
		return refuse("bad_setting", "A setting's value is at most %d bytes.", maxSettingValue)
	case !exists && value != "" && len(settings) >= maxSettings:
		return refuse("bad_setting", "An account has at most %d settings.", maxSettings)
	case !v.settings.Allow():
		return refuse("rate_limited", "Slow down: the limit is 100 changes of settings, then 10 a second.")
	}
	v.keepSetting(name, value)
	return nil
}

func (v *Visit) keepSetting(name, value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	account := &v.caller.Account
	if account.Settings == nil {
		account.Settings = map[string]string{}
	}
	if account.Settings[name] = value; value == "" {
		delete(account.Settings, name)
	}
	if account.ID != 0 {
		v.Arcade.Store.SaveSetting(account.ID, name, value)
	}
}
