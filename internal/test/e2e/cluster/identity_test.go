package cluster

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

// A visitor is a connection that only makes requests.
type visitor struct {
	*client.Client
	t   *testing.T
	ctx context.Context
}

func visit(t *testing.T, edge *host.Node) visitor {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	c, err := client.Dial(ctx, edge.WebSocket(), client.Options{})
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return visitor{c, t, ctx}
}

func (v visitor) ask(action protocol.Action, message proto.Message) proto.Message {
	v.t.Helper()
	answer, err := v.Ask(v.ctx, action, message, nil)
	check(v.t, err)
	return answer
}

func (v visitor) hello(hello *protocol.Hello) visitor {
	v.t.Helper()
	v.ask(protocol.ActionHello, hello)
	return v
}

func (v visitor) linkCode() string {
	v.t.Helper()
	return v.ask(protocol.ActionNewLinkCode, nil).(*protocol.LinkCode).Code
}

// lock makes a named room, and locks it.
func (v visitor) lock(room string) {
	v.t.Helper()
	v.ask(protocol.ActionJoin, &protocol.Join{Room: room})
	v.ask(protocol.ActionOrderRoom, &protocol.OrderRoom{Order: "lock"})
}

func (v visitor) wantEnd(code string) {
	v.t.Helper()
	wantCode(v.t, v.Run(v.ctx, func(protocol.Packet) error { return nil }), code)
}

// command runs the program to its end, and returns what it printed.
func (a *arcade) command(input []byte, args ...string) (stdout []byte, err error) {
	ctx, cancel := context.WithTimeout(a.t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, a.Program, args...)
	command.Stdin = bytes.NewReader(input)
	stdout, err = command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(string(failed.Stderr))
	}
	return stdout, err
}

func (a *arcade) jetStream() jetstream.JetStream {
	conn, err := nats.Connect(a.Brokers[0].URL())
	check(a.t, err)
	a.t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	check(a.t, err)
	return js
}

func wantSays(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Fatalf("got %v, and want %q", err, says)
	}
}

func homeFlags(a *arcade, dir string) []string {
	return []string{"--nats", a.Brokers[0].URL(), "--node", "mistake", "--role", "rooms", "--home", "--http", "127.0.0.1:0", "--data", dir}
}

func TestAHomeOnAnEmptyFolderIsRefusedAndConsumesNothing(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "edge")
	edge := a.add("edge", "all")
	ada := a.seat("ada", tanks("den", shortSeconds), edge)
	playOn(ada)
	a.home.Stop()
	ada.awaitResult()

	empty := t.TempDir()
	_, refusal := a.command(nil, homeFlags(a, empty)...)
	wantSays(t, refusal, "is not this cluster's")
	a.home.Restart()
	awaitHealthy(t, a.Nodes...)
	wantUndisturbed(0, ada)
	a.settle()

	// On purpose, the new database takes the cluster, and finds nothing of the former one's.
	edge.Stop()
	a.home.Stop()
	_, refusal = a.command(nil, homeFlags(a, empty)...)
	successor := host.Spawn(t, a.Program, append(homeFlags(a, empty), strings.Fields(regexp.MustCompile(`--replace-database \S+`).FindString(refusal.Error()))...)...)
	js := a.jetStream()
	for stream := range js.ListStreams(t.Context()).Info() {
		if stream.State.Msgs > 0 && !slices.Contains([]string{"KV_hovershell-nodes", "KV_hovershell-home"}, stream.Config.Name) {
			t.Errorf("%s still has %d messages", stream.Config.Name, stream.State.Msgs)
		}
	}
	if rooms := successor.Count("SELECT count(*) FROM rooms"); rooms != 0 {
		t.Errorf("it has %d named rooms", rooms)
	}
}

func TestARestoreEndsTheSessionsThatItInvalidates(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "edge")
	edge := a.add("edge", "all")
	ada := visit(t, edge).hello(&protocol.Hello{Name: "ada"})
	ada.lock("study")
	backup, err := a.command(nil, "backup", "-", "--data", a.home.Data)
	check(t, err)

	phone := visit(t, edge)
	phone.ask(protocol.ActionLink, &protocol.Link{Code: ada.linkCode()})
	lost, idle := visit(t, edge).hello(&protocol.Hello{Name: "lost"}), visit(t, edge).hello(&protocol.Hello{Name: "idle"})
	lost.lock("closed")
	lost.lock("open")
	lostID := a.home.Count("SELECT id FROM players WHERE name = 'lost'")
	host.Eventually(t, "the rooms to be stored", func() bool { return a.home.Count("SELECT count(*) FROM named_rooms WHERE locked") == 3 })

	_, err = a.command(backup, "restore", "-", "--data", a.home.Data)
	wantSays(t, err, "in use")
	a.home.Stop()
	_, err = a.command(backup, "restore", "-", "--data", a.home.Data)
	check(t, err)
	a.home.Restart()
	for _, gone := range []visitor{phone, lost, idle} {
		gone.wantEnd("unlinked")
	}
	seats, err := a.jetStream().KeyValue(t.Context(), "hovershell-seats")
	check(t, err)
	host.Eventually(t, "the lost account's seat and rooms to be given up", func() bool {
		_, err := seats.Get(t.Context(), strconv.Itoa(lostID))
		return errors.Is(err, jetstream.ErrKeyNotFound) && a.home.Count("SELECT count(*) FROM rooms WHERE maker = 0 AND owner IS NULL") == 2
	})

	awaitHealthy(t, a.Nodes...)
	newcomer := visit(t, edge).hello(&protocol.Hello{Name: "newcomer"})
	if id := a.home.Count("SELECT id FROM players WHERE name = 'newcomer'"); id <= lostID {
		t.Errorf("the newcomer has the ID %d, after %d", id, lostID)
	}
	_, err = newcomer.Ask(newcomer.ctx, protocol.ActionJoin, &protocol.Join{Room: "study"}, nil)
	wantCode(t, err, "locked")
	newcomer.lock("closed") // as after its owner's deletion, it is anyone's
	ada.linkCode()

	// The database that was replaced is now the older one.
	a.home.Stop()
	replaced, err := filepath.Glob(filepath.Join(a.home.Data, "hovershell.db.replaced.*"))
	check(t, err)
	byHand := t.TempDir()
	check(t, os.Rename(replaced[0], filepath.Join(byHand, "hovershell.db")))
	_, err = a.command(nil, homeFlags(a, byHand)...)
	wantSays(t, err, "older copy")
}

func TestAMergeAndASettingReachWhatIsUnderWayOnOtherNodes(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "edge")
	edge := a.add("edge", "all")
	ada := visit(t, a.home).hello(&protocol.Hello{Name: "ada"})
	rival := a.seat("rival", tanks("den", 15), edge)
	spare := visit(t, edge)
	spare.ask(protocol.ActionJoin, &protocol.Join{Name: "spare", Room: "den"})
	joinedAt := rival.seen().played
	rival.await("enough play for a leaver to count", func(s sight) bool { return s.played > joinedAt+6*tickRate })
	spare.ask(protocol.ActionLink, &protocol.Link{Code: ada.linkCode(), Merge: true})

	ada.ask(protocol.ActionSaveSetting, &protocol.SaveSetting{Name: "sound", Value: "off"})
	if saved, err := client.Await[*protocol.SettingSaved](spare.ctx, spare.Client); err != nil || saved.Name != "sound" || saved.Value != "off" {
		t.Errorf("the other connection got %v, %v", saved, err)
	}

	a.home.Kill()
	rival.awaitResult()
	a.home.Restart()
	host.Eventually(t, "the round to be stored with its replay", func() bool { return a.home.Count("SELECT count(replay) FROM match_results") > 0 })
	for _, table := range []string{"entries", "replay_players"} {
		if a.home.Count("SELECT count(*) FROM "+table+" JOIN players ON id = player WHERE name = 'ada'") == 0 {
			t.Errorf("%s lacks the surviving account", table)
		}
	}
}

func TestANamedRoomFollowsAMergeThatItsNodeMissed(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "edge")
	edge := a.add("edge", "all")
	ada := visit(t, edge).hello(&protocol.Hello{Name: "ada"})
	visit(t, edge).hello(&protocol.Hello{Name: "spare"}).lock("attic")
	spareID, adaID := a.home.Count("SELECT id FROM players WHERE name = 'spare'"), a.home.Count("SELECT id FROM players WHERE name = 'ada'")

	// This is what a crash leaves just after a merge's commit.
	a.home.Stop()
	db, err := store.Open(a.home.Data, slog.New(slog.DiscardHandler))
	check(t, err)
	db.SaveSetting(int64(adaID), "sound", "off")
	check(t, errors.Join(db.Merge(t.Context(), int64(spareID), int64(adaID)), db.Close()))
	a.home.Restart()

	if saved, err := client.Await[*protocol.SettingSaved](ada.ctx, ada.Client); err != nil || saved.Value != "off" {
		t.Errorf("the open connection got %v, %v", saved, err)
	}
	kept, err := a.jetStream().KeyValue(t.Context(), "hovershell-kept")
	check(t, err)
	host.Eventually(t, "the room to pass to the survivor", func() bool {
		entry, err := kept.Get(t.Context(), "attic")
		return err == nil && bytes.Contains(entry.Value(), []byte(strconv.Itoa(adaID)))
	})
	ada.ask(protocol.ActionJoin, &protocol.Join{Room: "attic"})
	ada.ask(protocol.ActionOrderRoom, &protocol.OrderRoom{Order: "unlock"})
}
