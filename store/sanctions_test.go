package store

import (
	"net/netip"
	"testing"
	"time"
)

func TestBansCoverAccountsAndRangesOverARestart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	hour := time.Now().Add(time.Hour)
	for _, b := range []Sanction{
		{Player: ann.ID, Reason: "replaced"},
		{Player: ann.ID, Until: hour, Reason: "rude"},
		{Address: netip.MustParsePrefix("192.0.2.77/25"), Reason: "flood"},
		{Address: netip.MustParsePrefix("::ffff:198.51.100.1/128"), Until: hour.Add(-time.Minute), Reason: "one"},
		{Address: netip.MustParsePrefix("2001:db8:0:1::/64"), Reason: "six"},
		{Address: netip.MustParsePrefix("cb00::/8"), Reason: "not 203.x"},
	} {
		f.impose(b)
	}
	f.expiredBan(bob, time.Now().Add(-time.Minute))
	check(t, f.Close())
	f = openFixture(t, f.dir)
	for _, c := range []struct {
		player       int64
		addr, reason string
	}{
		{ann.ID, "", "rude"}, {bob.ID, "", ""}, {0, "", ""},
		{0, "192.0.2.0", "flood"}, {0, "::ffff:192.0.2.127", "flood"}, {0, "192.0.2.128", ""}, {0, "192.0.1.255", ""},
		{0, "198.51.100.1", "one"}, {0, "198.51.100.2", ""}, {0, "203.0.113.1", ""},
		{0, "2001:db8:0:1:ffff::1", "six"}, {0, "2001:db8:0:2::", ""}, {0, "c000:201::", ""},
		{ann.ID, "192.0.2.1", "flood"}, {ann.ID, "198.51.100.1", "rude"},
	} {
		var addr netip.Addr
		check(t, addr.UnmarshalText([]byte(c.addr)))
		all, err := f.Sanctions(t.Context(), c.player, addr)
		check(t, err)
		if (len(all) == 0) != (c.reason == "") || len(all) > 0 && all[0].Reason != c.reason {
			t.Errorf("player %d at %q: got %+v; want %q first", c.player, c.addr, all, c.reason)
		}
	}
	f.expect(`SELECT name, address, until IS NULL FROM active_bans WHERE reason IN ('rude', 'over', 'flood') ORDER BY reason`,
		"|192.0.2.0/25|1", "ann||0")
}

func TestABanIsReturnedWholeAndCanBeLifted(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	addr := netip.MustParseAddr("192.0.2.9")
	for _, ban := range []Sanction{
		{Player: f.person("ann").ID, Reason: "rude"},
		{Address: netip.PrefixFrom(addr, 32), Until: time.Now().Add(time.Hour).Truncate(time.Second).UTC()},
	} {
		f.impose(ban)
		if got, err := f.Sanctions(t.Context(), ban.Player, addr); err != nil || len(got) != 1 || got[0] != ban {
			t.Errorf("got %+v, %v; want %+v", got, err, ban)
		}
		ban.Until = time.Unix(0, 0)
		f.impose(ban)
		if got, err := f.Sanctions(t.Context(), ban.Player, addr); err != nil || len(got) > 0 {
			t.Errorf("once it was lifted, got %+v, %v", got, err)
		}
	}
	_, err := f.Impose(t.Context(), Sanction{})
	expectError(t, err, nil, "an account or an address")
	f.impose(Sanction{Player: 99}) // as when the account was deleted meanwhile
	f.expect(`SELECT count(*) FROM bans`, "0")
}

func TestAdminActionsAreKeptInOrder(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.LogAdmin(AdminLine{Admin: "ann", Action: "ban", Target: "bob", Detail: "it's spam"})
	f.LogAdmin(AdminLine{Admin: "ann", Action: "unban", Target: "bob"})
	f.expect(`SELECT admin, action, target, detail FROM admin_actions`, "ann|ban|bob|it's spam", "ann|unban|bob|")
}

func TestTheViewsShowSanctionsInForce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, class := f.person("ann"), f.person("bob"), netip.MustParsePrefix("192.0.2.0/24")
	year := func(y int) time.Time { return time.Date(y, 1, 1, 0, 0, 0, 0, time.UTC) }
	for _, c := range []Sanction{
		{Player: ann.ID, Until: year(2200), Reason: "caps", Mute: true},
		{Player: bob.ID, Until: year(2200), Mute: true},
		{Player: bob.ID, Until: year(2000), Mute: true},
		{Address: class, Until: year(2100), Reason: "noise", Mute: true},
		{Address: class, Reason: "again", Newcomers: true},
	} {
		f.impose(c)
	}
	f.expect(`SELECT * FROM active_mutes ORDER BY reason`, "ann|||caps|0", "|192.0.2.0/24|2100-01-01 00:00:00|noise|0")
	f.expect(`SELECT * FROM active_bans`, "|192.0.2.0/24||again|1")
}
