package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// crashedCopy is what kill -9 would leave of a folder whose database takes no writes.
func (f *fixture) crashedCopy() string {
	dir := f.t.TempDir()
	check(f.t, Backup(f.t.Context(), f.dir, filepath.Join(dir, databaseFile)))
	check(f.t, os.WriteFile(filepath.Join(dir, waitingFile), f.waitingText(), 0o600))
	return dir
}

func (f *fixture) waitingText() []byte {
	text, err := os.ReadFile(filepath.Join(f.dir, waitingFile))
	check(f.t, err)
	return text
}

func (f *fixture) expectAnEmptyFile() {
	f.t.Helper()
	check(f.t, f.Flush(f.t.Context()))
	if text := f.waitingText(); !bytes.Equal(text, make([]byte, disk.SpoolReserve)) {
		f.t.Errorf("the file has %d bytes: %.200q", len(text), bytes.Trim(text, "\x00"))
	}
}

// queueEveryKind locks the database, and returns once a write of each kind is in the file.
func (f *fixture) queueEveryKind() (unlock func()) {
	t := f.t
	ann, bob := f.person("ann"), f.person("bob")
	cup := &bracket.Tournament{Plan: bracket.Plan{Name: "cup", Format: bracket.Knockout, BestOf: 1}, State: bracket.Open}
	check(t, f.AddTournament(t.Context(), cup))
	f.KeepRoom(spec.Kept{Room: spec.Room{Name: "old"}})
	f.AppendToRoomLog(1, []byte("first"), true)
	f.AppendToRoomLog(2, []byte("closed"), true)
	f.settle()

	unlock = f.lock()
	if stored, err := f.Impose(t.Context(), Sanction{Address: netip.MustParsePrefix("192.0.2.0/24"), Newcomers: true}); stored || err != nil {
		t.Fatal(stored, err)
	}
	f.AppendToRoomLog(1, []byte("second"), false)
	f.EraseRoomLog(2)
	f.RecordKill(kill(1, 1, ann, bob))
	f.RecordResult(match(1, ann, bob), nil)
	cup.Version, cup.Paused = cup.Version+1, true
	check(t, f.SaveTournament(cup, match(2, ann, bob), nil))
	f.LogAdmin(AdminLine{Admin: "root", Action: "ban", Target: "192.0.2.0/24"})
	f.SaveSetting(ann.ID, "view", "2d")
	f.SaveSetting(ann.ID, "view", "3d")
	f.Seen(bob.ID)
	f.KeepRoom(spec.Kept{Room: spec.Room{Name: "den"}, Owner: spec.Someone{ID: ann.ID}, Locked: true, Admitted: []int64{-1, bob.ID}})
	f.ForgetRoom("old")
	check(t, f.Saved(t.Context()))
	return unlock
}

func (f *fixture) expectEveryKindOnce() {
	f.t.Helper()
	f.expect(`SELECT name, games_played, kills, deaths FROM player_stats ORDER BY name`, "ann|2|1|0", "bob|2|0|1")
	f.expect(`SELECT address, newcomers FROM active_bans`, "192.0.2.0/24|1")
	f.expect(`SELECT log, entry FROM room_logs`, "1|first", "1|second")
	f.expect(`SELECT action FROM admin_actions UNION ALL SELECT value FROM settings UNION ALL SELECT paused FROM tournaments`, "ban", "3d", "1")
	f.expect(`SELECT name, owner, locked FROM named_rooms`, "den|ann|1")
	f.expectAnEmptyFile()
}

func TestWhatWaitedIsStoredOnceAfterTheNextStart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	unlock := f.queueEveryKind()
	waited := f.waitingText()
	openFixture(t, f.crashedCopy()).expectEveryKindOnce()

	check(t, f.Close())
	if f.log.count("will be stored after the next start") != 1 {
		t.Error("the stop did not say that writes wait")
	}
	unlock()
	f = openFixture(t, f.dir)
	f.expectEveryKindOnce()

	// A crash may come between the commit and the emptying of the file.
	f.impose(Sanction{Address: netip.MustParsePrefix("192.0.2.0/24"), Reason: "newer", Newcomers: true})
	check(t, f.Close())
	check(t, os.WriteFile(filepath.Join(f.dir, waitingFile), waited, 0o600))
	f = openFixture(t, f.dir)
	f.expectEveryKindOnce()
	f.expect(`SELECT reason FROM active_bans`, "newer")
}

func TestAStartDuringTheOutageSeesWhatWaits(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	unlock := f.queueEveryKind()
	check(t, f.Close())
	f = openFixture(t, f.dir)

	logs, logsErr := f.RoomLogs(t.Context())
	rooms, roomsErr := f.KeptRooms(t.Context())
	cups, cupsErr := f.UnfinishedTournaments(t.Context())
	bans, bansErr := f.Sanctions(t.Context(), 0, netip.MustParseAddr("192.0.2.7"))
	check(t, errors.Join(logsErr, roomsErr, cupsErr, bansErr))
	if len(logs) != 1 || fmt.Sprintf("%s", logs[0].Entries) != "[first second]" {
		t.Errorf("the logs are %v", logs)
	}
	if len(rooms) != 1 || !rooms[0].Locked || len(rooms[0].Admitted) != 1 {
		t.Errorf("the rooms are %+v", rooms)
	}
	if len(cups) != 1 || !cups[0].Paused || len(bans) != 1 {
		t.Errorf("the tournaments are %+v, and the bans %+v", cups, bans)
	}
	unlock()
	f.expectEveryKindOnce()
}

func TestADamagedWriteCostsOnlyItself(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.lock()
	for seq := range 4 {
		f.RecordKill(kill(1, seq+1, guest, builtIn))
	}
	check(t, f.Saved(t.Context()))
	dir, text := f.crashedCopy(), bytes.TrimRight(f.waitingText(), "\x00")
	text = bytes.Replace(text, []byte(`"seq":2`), []byte(`"seq"?2`), 1)
	check(t, os.WriteFile(filepath.Join(dir, waitingFile), text[:len(text)-5], 0o600)) // the last was never acknowledged
	f = openFixture(t, dir)
	f.expect(`SELECT seq FROM kills`, "1", "3")
	f.expectAnEmptyFile()
	expectError(t, f.Close(), nil, "writes lost while the server ran: 1")
}

func TestTheReserveTakesResultsOnAFullDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := startChild(t, "use the reserve", dir, "1000")
	c.expect("crowded: true")
	c.expect("done")
	openFixture(t, dir).expect(`SELECT count(*) FROM kills`, "1000")
}

func TestPastTheReserveCloseSaysWhatWasLost(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := startChild(t, "use the reserve", dir, "20000")
	c.expect("crowded: true")
	c.expect("writes lost: ")
	_, lost, _ := strings.Cut(c.lines.Text(), "writes lost: ")
	openFixture(t, dir).expect(fmt.Sprintf(`SELECT count(*) + (SELECT count(*) FROM settings) + %s - (%d + 20000) FROM kills`, lost, manySettings), "0")
}

const manySettings = 1200

// useTheReserve lets no file grow past the reserve's size, which the database's log has passed. Settings come first, and then some kills.
func useTheReserve(dir string) error {
	ctx := context.Background()
	s, err := Open(dir, quiet)
	if err != nil {
		return err
	}
	ann, err := s.Register(ctx, "ann", false, keyOf("ann"))
	if err != nil {
		return err
	}
	if _, err := s.writer.db.Exec(`CREATE TABLE ballast AS SELECT zeroblob(?)`, disk.SpoolReserve); err != nil {
		return err
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: disk.SpoolReserve, Max: disk.SpoolReserve}); err != nil {
		return err
	}
	for i := range manySettings {
		s.SaveSetting(ann.ID, fmt.Sprint(i), strings.Repeat("x", 1024))
	}
	refused := s.Saved(ctx)
	fmt.Println("crowded:", s.Crowded() && errors.Is(refused, ErrUnavailable))
	var kills int
	if _, err := fmt.Sscan(os.Args[2], &kills); err != nil {
		return err
	}
	for seq := range kills {
		s.RecordKill(kill(1, seq, guest, builtIn))
	}
	return s.Close()
}

func TestAnAdminsLineThatComesTwiceIsStoredOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, token := range []int64{7, 7, 8, 0, 0} {
		f.LogAdmin(AdminLine{Token: token, Admin: "root", Action: "kick"})
	}
	f.expect(`SELECT count(*) FROM admin_actions`, "4")
}

func TestWhatWaitsForOneDatabaseIsKeptFromAnother(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.queueEveryKind()
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(t, Backup(t.Context(), f.dir, backup))
	for _, byHand := range []bool{true, false} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, waitingFile), f.waitingText(), 0o600))
		empty := openFixture(t, dir)
		empty.expect(`SELECT count(*) FROM matches`, "0")
		empty.stop()
		if empty.log.count("kept aside") != 1 {
			t.Error("the log does not say where the writes are")
		}
		if byHand {
			check(t, os.WriteFile(filepath.Join(dir, databaseFile), contentOf(t, backup), 0o600))
			openFixture(t, dir).expectEveryKindOnce()
		} else {
			_, err := Restore(t.Context(), dir, backup, quiet)
			check(t, err)
			openFixture(t, dir).expect(`SELECT count(*) FROM matches`, "2")
		}
		if names := strings.Join(namesIn(t, dir), " "); strings.Contains(names, waitingFile+".") {
			t.Errorf("a file is still aside: %s", names)
		}
	}
}

func TestConfirmedSettingsForceNoMoreThanTenCommitsASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		ann, began := f.person("ann"), time.Now()
		for i := range 11 {
			f.SaveSetting(ann.ID, "view", fmt.Sprint(i))
			check(t, f.Saved(t.Context()))
		}
		if took := time.Since(began); took < time.Second {
			t.Errorf("eleven commits took %v", took)
		}
	})
}

func TestALateSettingGivesWayToANewerOneOrItsRemoval(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	f.SaveSettingAt(ann.ID, "older", "first", 1, false)
	f.SaveSettingAt(ann.ID, "newer", "first", 3, false)
	f.SaveSettingAt(ann.ID, "removed", "", 3, false)
	for _, name := range []string{"older", "newer", "removed"} {
		f.SaveSettingAt(ann.ID, name, "late", 2, true)
	}
	f.expect(`SELECT name, value FROM settings ORDER BY name`, "newer|first", "older|late")
}
