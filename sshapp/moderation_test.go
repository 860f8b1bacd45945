package sshapp

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
)

func TestAPlayerIsToldOfAMuteOrARenameWhereverTheyAre(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		key, boss := r.newKey(), r.newKey()
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(boss)}})
		places := []*player{r.connect("ada", key).play("tanks"), r.connect("ada", key).play("menu")}
		pass(5 * time.Second)
		for _, order := range [][2]string{
			{"mute ada --reason too much spam", "You are muted for good. Reason: too much spam"},
			{"rename ada eve --reason rude name", "An admin renamed you to eve. Reason: rude name"},
		} {
			r.connect("boss", boss).expect(order[0], 0)
			pass(time.Second)
			for _, p := range places {
				expectText(r.T, p.text(), order[1])
			}
		}
	})
}

func TestAnAdminWhoseAgentOffersAnotherKeyFirstIsToldTheRemedy(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		first, boss := r.newKey(), r.newKey()
		r.server.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{fingerprint(boss)}})
		r.connect("boss", first, boss).expect("who", 1, "Only an admin key", "ssh-ed25519 key "+fingerprint(first), "IdentitiesOnly=yes -i")
		r.connect("boss").expect("who", 1, "no key")
	})
}
