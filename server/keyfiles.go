package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/server/internal/keyfile"
)

// keyFiles are the lists as they were last read.
type keyFiles struct {
	admins, players keyfile.File
	// expired fires when the next key's expiry-time comes.
	expired <-chan time.Time
}

// readKeys keeps the lists that it has unless both can be read.
func (in *instance) readKeys() error {
	admins, err := keyfile.Read(in.flags.AdminKeys)
	if err != nil {
		return fmt.Errorf("--admin-keys: %w", err)
	}
	players, err := keyfile.Read(in.flags.PlayerKeys)
	if err != nil {
		return fmt.Errorf("--player-keys: %w", err)
	}
	for _, warning := range slices.Concat(admins.Warnings, players.Warnings) {
		in.log.Warn("a listed key does not count", "cause", warning)
	}
	in.keys.admins, in.keys.players = admins, players
	return nil
}

// current returns the keys that count now, and sets expired.
func (f *keyFiles) current() moderation.Keys {
	now := time.Now()
	f.expired = nil
	if times := slices.Concat(f.admins.Expiries(now), f.players.Expiries(now)); len(times) > 0 {
		f.expired = time.After(slices.MinFunc(times, time.Time.Compare).Sub(now))
	}
	return moderation.Keys{Admins: f.admins.Fingerprints(now), Players: f.players.Fingerprints(now)}
}

func (in *instance) reloadKeys() {
	if err := in.readKeys(); err != nil {
		in.log.Error("keys not reloaded; the old ones stay", "error", err)
		return
	}
	in.applyKeys("keys reloaded")
}

func (in *instance) applyKeys(why string) {
	keys := in.keys.current()
	in.arcade.Moderator.SetKeys(keys)
	in.log.Info(why, "admins", len(keys.Admins), "players", len(keys.Players))
}
