package repository

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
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

func newHome(t *testing.T) *Home {
	db, err := store.Open(t.TempDir(), slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return NewHome(db, nil)
}

func serve(t *testing.T, b *broker.Broker, home *Home) {
	stop, err := home.Serve(t.Context(), b.Join(t, cluster.Peer{Name: "home", Home: true}))
	must(t, err)
	t.Cleanup(stop)
}

func newRemote(t *testing.T, b *broker.Broker) *Remote {
	remote, err := NewRemote(t.Context(), b.Join(t, cluster.Peer{Name: "edge"}))
	must(t, err)
	t.Cleanup(remote.Close)
	return remote
}

var key = store.Credential{Kind: store.Key, Secret: "SHA256:ada", Label: "laptop"}

// The methods are found by name, so the compiler cannot check them.
func TestEveryMethodReachesItsNamesake(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	serve(t, b, newHome(t))
	remote, local := reflect.ValueOf(newRemote(t, b)), reflect.ValueOf(newHome(t))
	for method := range reflect.TypeFor[asked]().Methods() {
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
	_, err = remote.Impose(ctx, store.Sanction{Ban: store.Ban{Address: netip.MustParsePrefix("192.0.2.0/24"), Reason: "spam"}})
	must(t, err)
	if bans, err := remote.Sanctions(ctx, 0, netip.MustParseAddr("192.0.2.7")); len(bans) != 1 || bans[0].Reason != "spam" || !bans[0].Until.IsZero() {
		t.Errorf("the bans are %v: %v", bans, err)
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
	ctx, b, home := t.Context(), broker.Start(t), newHome(t)
	ada, err := home.Register(ctx, "ada", false, key)
	must(t, err)
	remote := newRemote(t, b)
	if _, err := remote.Sanctions(ctx, ada.ID, netip.Addr{}); refusal.Code(refusal.FromStore(remote.log, err)) != "unavailable" || remote.Health() == nil {
		t.Errorf("with no home: %v, and the health is %v", err, remote.Health())
	}
	b.Stop(0)
	for _, value := range []string{"red", "green", "blue"} {
		remote.SaveSetting(ada.ID, "colour", value)
	}
	b.Restart(0)
	eventually(t, "NATS", func() bool { _, err := remote.js.Stream(ctx, notesStream.Name); return err == nil })
	remote.SaveSetting(ada.ID, "sound", "off")
	remote.Close()
	notes, err := remote.js.Stream(ctx, notesStream.Name)
	must(t, err)

	serve(t, b, home)
	eventually(t, "the stream to be emptied", func() bool {
		info, err := notes.Info(ctx)
		return err == nil && info.State.Msgs == 0
	})
	if ada, _ = home.ByID(ctx, ada.ID); !reflect.DeepEqual(ada.Settings, map[string]string{"colour": "blue", "sound": "off"}) {
		t.Errorf("the settings are %v", ada.Settings)
	}
}

func TestAStoppingHomeStoresWhatOtherNodesLeft(t *testing.T) {
	t.Parallel()
	ctx, b, home := t.Context(), broker.Start(t), newHome(t)
	ada, err := home.Register(ctx, "ada", false, key)
	must(t, err)
	remote := newRemote(t, b)
	stop, err := home.Serve(ctx, b.Join(t, cluster.Peer{Name: "home", Home: true}))
	must(t, err)
	remote.SaveSetting(ada.ID, "sound", "off")
	remote.Close()
	stop()
	if ada, _ = home.ByID(ctx, ada.ID); ada.Settings["sound"] != "off" {
		t.Errorf("the settings are %v", ada.Settings)
	}
}
