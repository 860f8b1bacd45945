package store

import "testing"

func TestAKillKeepsItsWeaponAndItsBounce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	bounced, mined := kill(1, 1, ann, bob), kill(1, 2, ann, bob)
	bounced.Weapon, bounced.Bounced, mined.Weapon = "shell", true, "mine"
	f.RecordKill(bounced)
	f.RecordKill(mined)
	f.RecordKill(kill(1, 3, ann, bob))
	f.expect(`SELECT coalesce(weapon, 'none'), bounced FROM kill_log ORDER BY seq`, "shell|1", "mine|0", "none|0")
}
