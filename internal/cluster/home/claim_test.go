package home

import (
	"log/slog"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/seats"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/store"
)

var quiet = slog.New(slog.DiscardHandler)

// runHome starts a home on a folder, signs up some players, and stops it.
func runHome(t *testing.T, b *broker.Broker, dir, replace string, names ...string) error {
	t.Helper()
	db, err := store.Open(dir, quiet)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	node := b.Join(t, cluster.Peer{Name: "home", Home: true})
	defer node.Close()
	stop, err := Claim(t.Context(), node, db, replace)
	if err != nil {
		return err
	}
	defer stop()
	for _, name := range names {
		_, err := db.Register(t.Context(), name, false, store.Credential{Kind: store.Key, Secret: name})
		must(t, err)
	}
	return nil
}

// refusedWith returns the value of the flag that a refusal offers.
func refusedWith(t *testing.T, err error, says string) string {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Fatalf("got %v, want %q", err, says)
	}
	return strings.TrimPrefix(regexp.MustCompile(`--replace-database \S+$`).FindString(err.Error()), "--replace-database ")
}

func copyOf(t *testing.T, dir string) (copied, file string) {
	copied = t.TempDir()
	file = filepath.Join(copied, "hovershell.db")
	must(t, store.Backup(t.Context(), dir, file))
	return copied, file
}

func TestAnOlderCopyIsRefusedUnlessItIsMeant(t *testing.T) {
	t.Parallel()
	b, original := broker.Start(t), t.TempDir()
	must(t, runHome(t, b, original, "", "ada"))
	byHand, backup := copyOf(t, original)
	must(t, runHome(t, b, original, "", "bob"))

	consent := refusedWith(t, runHome(t, b, byHand, ""), "older copy")
	refusedWith(t, runHome(t, b, byHand, "yes"), "hovershell restore")
	restored := t.TempDir()
	_, err := store.Restore(t.Context(), restored, backup, quiet)
	must(t, err)
	must(t, runHome(t, b, restored, ""))
	refusedWith(t, runHome(t, b, original, ""), "older copy")

	consent = refusedWith(t, runHome(t, b, byHand, consent), "older copy") // the cluster has gone on since
	must(t, runHome(t, b, byHand, consent))
	must(t, runHome(t, b, byHand, consent, "eve"))
	refusedWith(t, runHome(t, b, restored, consent), "older copy")
}

func TestAnotherDatabaseTakesTheClusterOnlyOnPurposeAndInheritsNothing(t *testing.T) {
	t.Parallel()
	b, original, other := broker.Start(t), t.TempDir(), t.TempDir()
	must(t, runHome(t, b, original, "", "ada"))
	edge := b.Join(t, cluster.Peer{Name: "edge"})
	stream, err := edge.Stream(t.Context(), writesStream)
	must(t, err)
	_, err = edge.JS.Publish(t.Context(), wire.QueuedWritesSubject, []byte(`[{"player":1}]`))
	must(t, err)

	consent := refusedWith(t, runHome(t, b, other, ""), "not this cluster's")
	refusedWith(t, runHome(t, b, other, consent), "these still run: edge")
	if info, err := stream.Info(t.Context()); err != nil || info.State.Msgs != 1 {
		t.Fatalf("after two refusals: %+v, %v", info, err)
	}
	edge.Close()
	must(t, runHome(t, b, other, consent))
	refusedWith(t, runHome(t, b, original, consent), "not this cluster's")

	stream, err = b.Join(t, cluster.Peer{Name: "edge"}).Stream(t.Context(), writesStream)
	must(t, err)
	if left := stream.CachedInfo().State.Msgs; left != 0 {
		t.Errorf("%d writes wait for the new database", left)
	}
}

func TestAClusterWithNoRecordAdoptsItsDatabaseButNoEmptyOne(t *testing.T) {
	t.Parallel()
	original := t.TempDir()
	must(t, runHome(t, broker.Start(t), original, "", "ada"))
	b := broker.Start(t)
	notes, err := seats.Open(t.Context(), b.Join(t, cluster.Peer{Name: "edge"}))
	must(t, err)
	must(t, notes.Take(t.Context(), 1, "den", func(string) error { return nil }))

	refusedWith(t, runHome(t, b, t.TempDir(), ""), "not this cluster's")
	must(t, runHome(t, b, original, ""))
}

func TestAHomeThatWasReplacedLeavesTheRecordAlone(t *testing.T) {
	t.Parallel()
	b, frozen := broker.Start(t), t.TempDir()
	db := openHome(t, frozen).Store
	node := b.Join(t, cluster.Peer{Name: "frozen"})
	stop, err := Claim(t.Context(), node, db, "")
	must(t, err)
	_, backup := copyOf(t, frozen)
	successor := t.TempDir()
	_, err = store.Restore(t.Context(), successor, backup, quiet)
	must(t, err)
	must(t, runHome(t, b, successor, ""))

	_, err = db.Register(t.Context(), "ada", false, store.Credential{Kind: store.Key, Secret: "ada"})
	must(t, err)
	stop()
	must(t, runHome(t, b, successor, ""))
}

func TestANodeLearnsTheDatabaseAndAnOlderCopyIsKnownUnopened(t *testing.T) {
	t.Parallel()
	ctx, b, original := t.Context(), broker.Start(t), t.TempDir()
	early, stop, err := Database(ctx, b.Join(t, cluster.Peer{Name: "early"}))
	must(t, err)
	defer stop()
	must(t, runHome(t, b, original, "", "ada"))
	eventually(t, "the node to learn it", func() bool { return early().ID != "" && early().ID == store.PeekIdentity(ctx, original).ID })

	older, _ := copyOf(t, original)
	must(t, runHome(t, b, original, "", "bob"))
	known, stop, err := Database(ctx, b.Join(t, cluster.Peer{Name: "late"}))
	must(t, err)
	defer stop()
	consent := refusedWith(t, RefuseOlderCopy(store.PeekIdentity(ctx, older), known(), ""), "older copy")
	must(t, RefuseOlderCopy(store.PeekIdentity(ctx, older), known(), consent))
	must(t, RefuseOlderCopy(store.PeekIdentity(ctx, original), known(), ""))
}
