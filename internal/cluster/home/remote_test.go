package home

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

func newHome(t *testing.T) *repository.Local { return openHome(t, t.TempDir()) }

func openHome(t *testing.T, dir string) *repository.Local {
	db, err := store.Open(dir, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return repository.NewLocal(db, nil)
}

func serve(t *testing.T, b *broker.Broker, home *repository.Local) {
	stop, err := Serve(t.Context(), b.Join(t, cluster.Peer{Name: "home", Home: true}), home)
	must(t, err)
	t.Cleanup(stop)
}

func newRemote(t *testing.T, b *broker.Broker) *Remote {
	remote, err := NewRemote(t.Context(), b.Join(t, cluster.Peer{Name: "edge"}), disk.Claim{})
	must(t, err)
	t.Cleanup(func() { must(t, remote.Close()) })
	return remote
}

var key = store.Credential{Kind: store.Key, Secret: "SHA256:ada", Label: "laptop"}

func TestEveryMethodReachesItsNamesake(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	serve(t, b, newHome(t))
	remote, local := reflect.ValueOf(newRemote(t, b)), reflect.ValueOf(newHome(t))
	for method := range reflect.TypeFor[repository.Calls]().Methods() {
		args := []reflect.Value{reflect.ValueOf(context.Background())}
		for i := 1; i < method.Type.NumIn(); i++ {
			args = append(args, reflect.Zero(method.Type.In(i)))
		}
		got, want := remote.MethodByName(method.Name).Call(args), local.MethodByName(method.Name).Call(args)
		gotErr, _ := got[len(got)-1].Interface().(error)
		wantErr, _ := want[len(want)-1].Interface().(error)
		if (gotErr == nil) != (wantErr == nil) || wantErr != nil && gotErr.Error() != wantErr.Error() {
			t.Errorf("%s: got %v, want %v", method.Name, gotErr, wantErr)
		}
	}
}

func TestARemoteAnswersAsTheHomeDoes(t *testing.T) {
	t.Parallel()
	ctx, b, home := t.Context(), broker.Start(t), newHome(t)
	serve(t, b, home)
	remote := newRemote(t, b)
	ada, err := remote.Register(ctx, "ada", false, key)
	must(t, err)
	if _, err := remote.Register(ctx, "Ada", false, store.Credential{Kind: store.Token, Secret: "t"}); !errors.Is(err, store.ErrNameTaken) {
		t.Errorf("a second Ada: %v", err)
	}
	must(t, remote.SetRecoveryCode(ctx, ada.DeviceID, "code"))
	if id, device, err := remote.FindRecoveryCode(ctx, "code"); id != ada.ID || device != ada.DeviceID || err != nil {
		t.Errorf("the code is of %d on %d: %v", id, device, err)
	}
	_, err = remote.Impose(ctx, store.Sanction{Address: netip.MustParsePrefix("192.0.2.0/24"), Reason: "spam"})
	must(t, err)
	if bans, err := remote.Sanctions(ctx, 0, netip.MustParseAddr("192.0.2.7")); len(bans) != 1 || bans[0].Reason != "spam" || !bans[0].Until.IsZero() {
		t.Errorf("the bans are %v: %v", bans, err)
	}
	if _, err := remote.ReplayNames(ctx, "none"); refusal.Code(err) != "not_found" {
		t.Errorf("the names in a missing replay: %v", err)
	}
	if _, err := remote.Replay(ctx, "none"); refusal.Code(err) != "not_found" {
		t.Errorf("a missing replay: %v", err)
	}

	home.SaveSetting(ada.ID, "long", strings.Repeat("x", 2<<20))
	must(t, home.Flush(ctx))
	if data, err := remote.Export(ctx, ada.ID); len(data) < 2<<20 {
		t.Errorf("the export has %d bytes: %v", len(data), err)
	}
}

func TestSettingsWaitForNATSAndThenForTheHome(t *testing.T) {
	t.Parallel()
	natsFolder := t.TempDir()
	ctx, b, home := t.Context(), broker.Start(t, func(o *server.Options) { o.StoreDir = natsFolder }), newHome(t)
	ada, err := home.Register(ctx, "ada", false, key)
	must(t, err)
	remote := newRemote(t, b)
	if _, err := remote.Sanctions(ctx, ada.ID, netip.Addr{}); refusal.Code(store.Refusal(remote.log, err)) != "unavailable" || remote.Health() == nil {
		t.Errorf("with no home: %v, and the health is %v", err, remote.Health())
	}
	b.Stop(0)
	for _, value := range []string{"red", "green", "blue"} {
		remote.SaveSetting(ada.ID, "colour", value)
	}
	b.Restart(0)
	eventually(t, "NATS", func() bool { _, err := remote.js.Stream(ctx, writesStream.Name); return err == nil })
	remote.SaveSetting(ada.ID, "sound", "off")
	must(t, remote.Close())
	stream, err := remote.js.Stream(ctx, writesStream.Name)
	must(t, err)
	eventually(t, "NATS to write them", func() bool { return hasText(natsFolder, "colour") })

	serve(t, b, home)
	eventually(t, "the stream to be emptied", func() bool {
		info, err := stream.Info(ctx)
		return err == nil && info.State.Msgs == 0
	})
	eventually(t, "NATS to remove its file", func() bool { return !hasText(natsFolder, "colour") })
	if ada, _ = home.ByID(ctx, ada.ID); !reflect.DeepEqual(ada.Settings, map[string]string{"colour": "blue", "sound": "off"}) {
		t.Errorf("the settings are %v", ada.Settings)
	}
}

func hasText(folder, text string) (found bool) {
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path) // it may be a folder, or have gone
		found = found || strings.Contains(string(data), text)
		return nil
	})
	return found
}

func TestAStoppingHomeStoresWhatOtherNodesLeft(t *testing.T) {
	t.Parallel()
	ctx, b, home := t.Context(), broker.Start(t), newHome(t)
	ada, err := home.Register(ctx, "ada", false, key)
	must(t, err)
	remote := newRemote(t, b)
	stop, err := Serve(ctx, b.Join(t, cluster.Peer{Name: "home", Home: true}), home)
	must(t, err)
	remote.SaveSetting(ada.ID, "sound", "off")
	must(t, remote.Close())
	stop()
	if ada, _ = home.ByID(ctx, ada.ID); ada.Settings["sound"] != "off" {
		t.Errorf("the settings are %v", ada.Settings)
	}
}

// storeMessages has a home store what is in the stream, and returns the admins' log.
func storeMessages(t *testing.T, home *repository.Local, dir string, messages ...*nats.Msg) (log string) {
	node := broker.Start(t).Join(t, cluster.Peer{Name: "home", Home: true})
	// The stream is made to forget IDs at once, as it would after a long outage.
	config := writesStream
	config.Duplicates = 100 * time.Millisecond
	_, err := node.Stream(t.Context(), config)
	must(t, err)
	for _, message := range messages {
		eventually(t, "the stream to take the message", func() bool {
			ack, err := node.JS.PublishMsg(t.Context(), message)
			return err == nil && !ack.Duplicate
		})
	}
	stop, err := Serve(t.Context(), node, home)
	must(t, err)
	stop()
	return adminLog(t, dir)
}

func adminLog(t *testing.T, dir string) (log string) {
	db, err := sql.Open("sqlite", filepath.Join(dir, "hovershell.db"))
	must(t, err)
	defer db.Close()
	must(t, db.QueryRow(`SELECT group_concat(concat_ws(' ', admin, action, target, detail), '|') FROM admin_log`).Scan(&log))
	return log
}

func batch(id, data string) *nats.Msg {
	return &nats.Msg{Subject: wire.QueuedWritesSubject, Header: nats.Header{jetstream.MsgIDHeader: {id}}, Data: []byte(data)}
}

func TestWhatTheFirstReleaseLeftInTheStreamIsStored(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	home := openHome(t, dir)
	ada, err := home.Register(t.Context(), "ada", false, key)
	must(t, err)
	log := storeMessages(t, home, dir,
		batch("RANDOM", fmt.Sprintf(`[{"Player":%d,"Setting":"sound","Value":"off"},{"Player":%[1]d}]`, ada.ID)),
		batch("OTHER", `[{"Player":0,"Admin":{"Admin":"boss","Action":"kick","Target":"bob","Detail":"Kicked bob."}}]`))
	ada, _ = home.ByID(t.Context(), ada.ID)
	if ada.Settings["sound"] != "off" || log != "boss kick bob Kicked bob." {
		t.Errorf("the settings are %v, and the log is %q", ada.Settings, log)
	}
}

func TestABatchThatIsSentAgainIsStoredOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const kick = `[{"admin":{"admin":"boss","action":"kick","target":"%s","detail":"-"}}]`
	first, second := batch("edge.1", fmt.Sprintf(kick, "bob")), batch("edge.2", fmt.Sprintf(kick, "cat"))
	if log := storeMessages(t, openHome(t, dir), dir, first, first, second); log != "boss kick bob -|boss kick cat -" {
		t.Errorf("the log is %q", log)
	}
}

// A failing store answers Delete with an error that no node knows.
type failing struct{ repository.Calls }

func (failing) Delete(context.Context, int64) error { return errors.New("the disk is on fire") }

func TestACallThatIsUnknownOrFailsIsNeverASuccess(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	node := b.Join(t, cluster.Peer{Name: "home", Home: true})
	remote := newRemote(t, b)
	if err := remote.Delete(t.Context(), 1); !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("a call that the home does not know: %v", err)
	}
	must(t, serveCalls(node, failing{}))
	if err := remote.Delete(t.Context(), 1); err == nil || err.Error() != "the disk is on fire" {
		t.Errorf("a plain error: %v", err)
	}
	if err := remote.Rename(t.Context(), 1, "ada"); err == nil {
		t.Error("a call that panicked succeeded")
	}
}

func TestSettingsOutlastANodeThatStopsWhileNATSIsAway(t *testing.T) {
	t.Parallel()
	ctx, b, homeDir, edgeDir := t.Context(), broker.Start(t), t.TempDir(), t.TempDir()
	home := openHome(t, homeDir)
	ada, err := home.Register(ctx, "ada", false, key)
	must(t, err)
	start := func(name, dir string) (*Remote, *disk.Spool) {
		file, err := disk.ClaimSpool(dir, "settings", func() string { return "ours" })
		must(t, err)
		t.Cleanup(func() { _ = file.Spool.Close() })
		remote, err := NewRemote(ctx, b.Join(t, cluster.Peer{Name: name}), file)
		must(t, err)
		return remote, file.Spool
	}
	stopped, file := start("stopped", edgeDir)
	fileless, err := NewRemote(ctx, b.Join(t, cluster.Peer{Name: "fileless"}), disk.Claim{})
	must(t, err)
	b.Stop(0)
	for _, remote := range []*Remote{stopped, fileless} {
		remote.SaveSetting(ada.ID, "sound", "off")
		remote.SaveSetting(ada.ID, "colour", "blue")
		remote.LogAdmin(store.AdminLine{Admin: "boss", Action: "kick", Target: "bob", Detail: "-"})
	}
	must(t, stopped.Saved(ctx))
	killedDir := t.TempDir()
	must(t, os.CopyFS(killedDir, os.DirFS(edgeDir)))
	must(t, errors.Join(stopped.Close(), file.Close()))
	if saved, closed := fileless.Saved(ctx), fileless.Close(); !errors.Is(saved, store.ErrUnavailable) || closed == nil || !strings.HasSuffix(closed.Error(), ": 3") {
		t.Errorf("with no file, the setting gave %v and the stop %v", saved, closed)
	}

	b.Restart(0)
	home.SaveSetting(ada.ID, "sound", "newer")
	for name, dir := range map[string]string{"next": edgeDir, "after-a-crash": killedDir} {
		next, file := start(name, dir)
		must(t, next.Close())
		if text, err := os.ReadFile(file.Path()); err != nil || strings.Trim(string(text), "\x00") != "" {
			t.Errorf("the file was not emptied: %v", err)
		}
	}
	stop, err := Serve(ctx, b.Join(t, cluster.Peer{Name: "home", Home: true}), home)
	must(t, err)
	stop()
	ada, _ = home.ByID(ctx, ada.ID)
	if log := adminLog(t, homeDir); ada.Settings["colour"] != "blue" || ada.Settings["sound"] != "newer" || log != "boss kick bob -" {
		t.Errorf("the settings are %v, and the log is %q", ada.Settings, log)
	}
}
