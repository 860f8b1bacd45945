package store

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

var browser = Credential{Kind: Token, Secret: "a-secret-token", Label: "Firefox"}

func TestAnAccountLastsOverARestart(t *testing.T) {
	t.Parallel()
	f := openFixture(t, filepath.Join(t.TempDir(), "new folder?#%41", "data"))
	ann, err := f.Register(t.Context(), "Ann", true, browser)
	check(t, err)
	bob, cat := f.person("bob"), f.person("cat")
	until := time.Now().Add(time.Hour).Truncate(time.Second).UTC()
	f.impose(Sanction{Player: ann.ID, Until: until, Mute: true})
	for range 2 {
		check(t, f.SetIgnored(t.Context(), ann.ID, bob.ID, true))
		check(t, f.SetIgnored(t.Context(), ann.ID, cat.ID, true))
	}
	check(t, f.SetIgnored(t.Context(), ann.ID, cat.ID, false))
	for _, setting := range [][2]string{{"colors", "16"}, {"colors", "256"}, {"mouse", "on"}, {"mouse", ""}} {
		f.SaveSetting(ann.ID, setting[0], setting[1])
	}
	check(t, f.Close())

	file, err := os.ReadFile(filepath.Join(f.dir, databaseFile))
	if err != nil || bytes.Contains(file, []byte(browser.Secret)) {
		t.Errorf("the token is in the file (%v)", err)
	}
	f = openFixture(t, f.dir)
	got, err := f.Find(t.Context(), browser)
	want := Account{ann.ID, "Ann", true, ann.DeviceID, until, map[string]string{"colors": "256"}, map[int64]string{bob.ID: "bob"}, ""}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	_, err = f.Find(t.Context(), Credential{Kind: Key, Secret: browser.fingerprint()})
	expectError(t, err, ErrNotFound, "no account has this key")
	_, err = f.Find(t.Context(), Credential{Kind: Token, Secret: browser.fingerprint()})
	expectError(t, err, ErrNotFound, "no account has this token")
}

func TestNamesAreUniqueInAnyCaseAndShownAsTyped(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	zoe, bob := f.person("Zoë"), f.person("bob")
	_, err := f.Register(t.Context(), "ZOE\u0308", false, browser)
	expectError(t, err, ErrNameTaken, "is taken")
	_, err = f.Register(t.Context(), "root", false, browser)
	expectError(t, err, ErrBadName, "staff")
	_, err = f.Register(t.Context(), "cat", false, Credential{Kind: Token})
	expectError(t, err, nil, "empty credential")
	expectError(t, f.Rename(t.Context(), bob.ID, "ｚｏë"), ErrNameTaken, "is taken")
	expectError(t, f.Rename(t.Context(), bob.ID, "b"), ErrBadName, "2 to 16")
	expectError(t, f.Rename(t.Context(), 99, "nobody"), ErrNotFound, "no longer exists")
	check(t, f.Rename(t.Context(), zoe.ID, "ZOË"))
	check(t, f.Rename(t.Context(), bob.ID, "x');--"))
	f.expect(`SELECT name FROM players ORDER BY id`, "ZOË", "x');--")
	if a, err := f.Named(t.Context(), "zoë"); err != nil || a.ID != zoe.ID {
		t.Errorf("got %+v, %v", a, err)
	}
	_, err = f.Named(t.Context(), "bob")
	expectError(t, err, ErrNotFound, `no player is named "bob"`)
}

func TestWindowsThatSignUpTogetherShareAnAccount(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var all sync.WaitGroup
	ids := make([]string, 20)
	for i := range ids {
		all.Go(func() {
			a, err := f.Register(t.Context(), "ann"+strconv.Itoa(i), false, browser)
			if err != nil {
				t.Error(err)
			}
			ids[i] = strconv.FormatInt(a.ID, 10)
		})
	}
	all.Wait()
	f.expect(`SELECT id FROM players`, slices.Compact(ids)...)
}

func TestLinkingMovesACredential(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, played := f.person("ann"), f.person("played")
	f.person("unused")
	f.RecordResult(match(1, played), nil)
	f.settle()
	for _, c := range []Credential{browser, browser, keyOf("played"), keyOf("unused")} {
		linked, err := f.Link(t.Context(), ann.ID, c)
		check(t, err)
		if found, err := f.Find(t.Context(), c); err != nil || found.ID != ann.ID || found.DeviceID != linked.DeviceID {
			t.Errorf("%s: linked %+v, found %+v, %v", c.Label, linked, found, err)
		}
	}
	f.expect(`SELECT name FROM players ORDER BY id`, "ann", "played")
	devices, err := f.Devices(t.Context(), ann.ID)
	check(t, err)
	got := map[string]string{}
	for _, d := range devices {
		got[d.Label] = d.Fingerprint
	}
	want := map[string]string{"Firefox": "", "ann's laptop": "SHA256:ann", "played's laptop": "SHA256:played", "unused's laptop": "SHA256:unused"}
	if !maps.Equal(got, want) {
		t.Errorf("devices are %v", got)
	}
	_, err = f.Link(t.Context(), 99, browser)
	expectError(t, err, ErrNotFound, "no longer exists")
}

func TestOnlyOwnSpareDevicesCanBeUnlinked(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	bob := f.person("bob")
	ann, err := f.Register(t.Context(), "ann", false, keyOf("ann"))
	check(t, err)
	linked, err := f.Link(t.Context(), ann.ID, browser)
	check(t, err)
	expectError(t, f.Unlink(t.Context(), bob.ID, linked.DeviceID), ErrNotFound, "not linked")
	check(t, f.Unlink(t.Context(), ann.ID, linked.DeviceID))
	expectError(t, f.Unlink(t.Context(), ann.ID, ann.DeviceID), ErrLastDevice, "last key")
	f.expect(`SELECT label FROM devices ORDER BY id`, "bob's laptop", "ann's laptop")
}

func TestDeletingAnAccountLeavesOthersTheirRecord(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	f.RecordKill(kill(1, 1, ann, bob))
	f.RecordResult(match(1, ann, bob), nil)
	f.SaveSetting(bob.ID, "colors", "16")
	check(t, f.SetIgnored(t.Context(), ann.ID, bob.ID, true))
	f.settle()
	check(t, f.Delete(t.Context(), bob.ID))
	expectError(t, f.Delete(t.Context(), bob.ID), ErrNotFound, "no longer exists")
	expectError(t, f.SetIgnored(t.Context(), ann.ID, bob.ID, true), ErrNotFound, "no longer exists")
	_, err := f.ByID(t.Context(), bob.ID)
	expectError(t, err, ErrNotFound, "no longer exists")
	if a, err := f.ByID(t.Context(), ann.ID); err != nil || a.Name != "ann" || len(a.Ignored) != 0 {
		t.Errorf("got %+v, %v", a, err)
	}

	if again := f.person("bob"); again.ID == bob.ID {
		t.Error("an ID was used again")
	}
	f.RecordKill(kill(2, 1, ann, bob)) // from a room that has not heard yet
	f.RecordResult(match(2, bob), nil)
	f.SaveSetting(bob.ID, "colors", "16")
	f.expect(stats, "ann|tanks|1|1|2|0|0|1004")
	f.expect(`SELECT killer, victim FROM kill_log`, "ann|", "ann|")
	f.expect(`SELECT (SELECT count(*) FROM settings), (SELECT count(*) FROM ignores), (SELECT count(*) FROM matches)`, "0|0|2")
	check(t, f.Close())
}
