package store

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
)

func TestMergingKeepsTheRecordAndFreesTheName(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, spare, bob := f.person("ann"), f.person("spare"), f.person("bob")
	check(t, f.SetIgnored(t.Context(), bob.ID, spare.ID, true))
	f.RecordResult(match(1, ann), nil)
	f.RecordResult(match(2, bob, spare), nil)
	f.RecordKill(kill(2, 1, spare, bob))
	f.settle()
	check(t, f.Merge(t.Context(), spare.ID, ann.ID))
	expectError(t, f.Merge(t.Context(), spare.ID, bob.ID), ErrNotFound, "no longer exists")
	expectError(t, f.Merge(t.Context(), bob.ID, spare.ID), ErrNotFound, "no longer exists")
	f.expect(stats, "ann|tanks|2|1|1|0|0|984", "bob|tanks|1|1|0|1|0|1004")

	f.RecordKill(kill(3, 1, bob, spare)) // from a round that was still in play
	f.RecordResult(match(3, bob, spare), nil)
	f.expect(stats, "ann|tanks|3|1|1|1|0|976", "bob|tanks|2|2|1|1|0|1006")
	f.expect(`SELECT killer, victim FROM kill_log`, "ann|bob", "bob|ann")
	f.expect(`SELECT count(*) FROM match_results WHERE name = 'ann'`, "3")
	f.expect(`SELECT name FROM ignores JOIN players ON id = other`, "ann")
	if account, err := f.Find(t.Context(), keyOf("spare")); err != nil || account.ID != ann.ID {
		t.Errorf("the key leads to %+v, %v", account, err)
	}
	check(t, f.CheckFree(t.Context(), "spare"))
}

func TestARecoveryCodeIsAHashThatEndsWhenItsDeviceLeaves(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	for _, leave := range []func(device int64) error{
		func(device int64) error { return f.Unlink(t.Context(), ann.ID, device) },
		func(int64) error { _, err := f.Link(t.Context(), bob.ID, browser); return err },
	} {
		linked, err := f.Link(t.Context(), ann.ID, browser)
		check(t, err)
		check(t, f.SetRecoveryCode(t.Context(), linked.DeviceID, "FIRST"))
		check(t, f.SetRecoveryCode(t.Context(), linked.DeviceID, "SECRET"))
		_, err = f.Link(t.Context(), ann.ID, browser)
		check(t, err)
		f.expect(`SELECT length(hash), hash LIKE '%SECRET%' FROM recovery_codes`, "64|0")
		if id, device, err := f.FindRecoveryCode(t.Context(), "SECRET"); id != ann.ID || device != linked.DeviceID {
			t.Errorf("got %d, %d, %v", id, device, err)
		}
		check(t, leave(linked.DeviceID))
		_, _, err = f.FindRecoveryCode(t.Context(), "SECRET")
		expectError(t, err, ErrNotFound, "recovery code")
		_, _, err = f.FindRecoveryCode(t.Context(), "FIRST")
		expectError(t, err, ErrNotFound, "recovery code")
	}
}

func TestAnExportHasOnePlayersDataAndNoSecret(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person(`a"nn`), f.person("bob")
	_, err := f.Link(t.Context(), ann.ID, browser)
	check(t, err)
	check(t, f.SetIgnored(t.Context(), ann.ID, bob.ID, true))
	f.SaveSetting(ann.ID, "colors", "16")
	f.SaveSetting(bob.ID, "private", "yes")
	f.RecordKill(kill(1, 1, bob, ann))
	f.RecordKill(kill(1, 2, bob, guest))
	f.RecordResult(match(1, ann, bob), nil)
	f.settle()
	data, err := f.Export(t.Context(), ann.ID)
	check(t, err)
	var got struct {
		Name           string
		Ignored        []string
		Settings       map[string]string
		Devices        []struct{ Kind, Fingerprint string }
		Games, Matches []struct{ Wins, Place int }
		Kills          []struct{ Killer, Victim string }
	}
	check(t, json.Unmarshal(data, &got))
	expectJSON(t, got, `{"Name":"a\"nn","Ignored":["bob"],"Settings":{"colors":"16"},`+
		`"Devices":[{"Kind":"key","Fingerprint":"SHA256:a\"nn"},{"Kind":"token","Fingerprint":""}],`+
		`"Games":[{"Wins":1,"Place":0}],"Matches":[{"Wins":0,"Place":1}],"Kills":[{"Killer":"bob","Victim":"a\"nn"}]}`)
	if strings.Contains(string(data), browser.fingerprint()) {
		t.Error("it has a token's hash")
	}
	_, err = f.Export(t.Context(), 99)
	expectError(t, err, ErrNotFound, "no longer exists")
}

func TestWhatIsOnItsWayGoesToTheSurvivorAfterARestart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, spare, oldest, bob := f.person("ann"), f.person("spare"), f.person("oldest"), f.person("bob")
	check(t, f.Merge(t.Context(), oldest.ID, spare.ID))
	check(t, f.Merge(t.Context(), spare.ID, ann.ID))
	f.stop()

	f = openFixture(t, f.dir)
	f.RecordKill(kill(1, 1, oldest, bob))
	f.RecordResult(match(1, spare, bob), nil)
	check(t, f.AddReplay(t.Context(), Replay{ID: "abc", Match: 1, Accounts: map[int]int64{1: oldest.ID}}))
	den := spec.Kept{Owner: spec.Someone{ID: spare.ID}, Maker: oldest.ID, Admitted: []int64{spare.ID}}
	den.Name = "den"
	f.KeepRoom(den)
	cup := &bracket.Tournament{}
	cup.Name, cup.Organiser.ID = "cup", oldest.ID
	check(t, f.AddTournament(t.Context(), cup))
	cup.Version, cup.Entrants = 1, make([]bracket.Entrant, 1)
	cup.Entrants[0].Number, cup.Entrants[0].ID = 1, spare.ID
	check(t, f.SaveTournament(cup, nil, nil))

	f.expect(`SELECT killer, victim FROM kill_log`, "ann|bob")
	f.expect(`SELECT name FROM match_results ORDER BY place`, "ann", "bob")
	f.expect(`SELECT name FROM replay_players JOIN players ON id = player`, "ann")
	f.expect(`SELECT p.name, maker = owner, admitted = json_array(owner) FROM rooms JOIN players p ON p.id = owner`, "ann|1|1")
	f.expect(`SELECT p.name FROM tournaments JOIN players p ON p.id = organiser`, "ann")
	f.expect(`SELECT name FROM tournament_results`, "ann")

	check(t, f.Delete(t.Context(), ann.ID))
	f.expect(`SELECT count(*) FROM merges`, "0")
}
