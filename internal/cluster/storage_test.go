package cluster_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/test/broker"
)

// withAccount puts every client in an account with these JetStream limits.
func withAccount(t *testing.T, limits string) func(*server.Options) {
	path := filepath.Join(t.TempDir(), "nats.conf")
	must(t, os.WriteFile(path, fmt.Appendf(nil, "accounts { A { jetstream { %s }, users: [{user: u, password: p}] } }\nno_auth_user: u\n", limits), 0o600))
	return func(o *server.Options) { must(t, o.ProcessConfigFile(path)) }
}

// openAll makes as many streams and buckets as a cluster has, and some to spare, and writes to each kind.
func openAll(t *testing.T, b *broker.Broker) error {
	ctx := t.Context()
	node, err := cluster.Join(ctx, cluster.Config{URLs: b.URLs, Self: cluster.Peer{Name: "n"}})
	if err != nil {
		return err
	}
	defer node.Close()
	for i, maxBytes := range []int64{256 << 20, 0, 0} {
		name := fmt.Sprint("s", i)
		if _, err := node.Stream(ctx, jetstream.StreamConfig{Name: name, MaxBytes: maxBytes}); err != nil {
			return err
		}
		_, err := node.JS.Publish(ctx, name, []byte("message"))
		must(t, err)
	}
	objects, err := node.Objects(ctx, jetstream.ObjectStoreConfig{Bucket: "objects"})
	if err != nil {
		return err
	}
	_, err = objects.PutBytes(ctx, "file", make([]byte, 500<<10))
	must(t, err)
	for i := range 4 {
		if _, err := node.Bucket(ctx, jetstream.KeyValueConfig{Bucket: fmt.Sprint("b", i)}); err != nil {
			return err
		}
	}
	return nil
}

func TestANodeFitsItsStreamsToNATSOrSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	hub := broker.Start(t, func(o *server.Options) {
		o.JetStream, o.LeafNode = false, server.LeafNodeOpts{Host: "127.0.0.1", Port: broker.FreePort(t)}
	})
	leaf := func(o *server.Options) {
		o.ServerName, o.LeafNode.Remotes = "leaf", []*server.RemoteLeafOpts{{URLs: []*url.URL{hub.LeafURL()}}}
	}
	small := func(o *server.Options) { o.JetStreamMaxStore = 200_000_000 }
	for name, c := range map[string]struct {
		changes []func(*server.Options)
		refusal string
	}{
		"a named leaf node":        {changes: []func(*server.Options){leaf}},
		"a small server":           {changes: []func(*server.Options){small}},
		"sizes required":           {changes: []func(*server.Options){withAccount(t, "max_bytes_required: true")}},
		"sizes required and small": {changes: []func(*server.Options){withAccount(t, "max_bytes_required: true"), small}},
		"a small account":          {changes: []func(*server.Options){withAccount(t, "max_bytes_required: true, max_file: 200MB")}},
		"small streams":            {changes: []func(*server.Options){withAccount(t, "max_bytes_required: true, disk_max_stream_bytes: 10MB")}},
		"too small an account":     {[]func(*server.Options){withAccount(t, "max_bytes_required: true, max_file: 2MB")}, "200 MB of files"},
		"too few streams":          {[]func(*server.Options){withAccount(t, "max_streams: 3")}, "16 streams"},
	} {
		t.Run(name, func(t *testing.T) {
			err := openAll(t, broker.Start(t, c.changes...))
			if c.refusal == "" {
				must(t, err)
			} else {
				mustSay(t, err, c.refusal)
			}
		})
	}
}

func TestAFullStreamKeepsWhatItHas(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), broker.Start(t).Join(t, cluster.Peer{Name: "n"})
	config := jetstream.StreamConfig{Name: "small", MaxBytes: 1000}
	_, err := node.JS.CreateStream(ctx, config) // which by default drops the oldest
	must(t, err)
	stream, err := node.Stream(ctx, config)
	must(t, err)
	_, err = node.JS.Publish(ctx, "small", make([]byte, 600))
	must(t, err)
	if _, err = node.JS.Publish(ctx, "small", make([]byte, 600)); err == nil {
		t.Error("a full stream took a message")
	}
	_, err = stream.GetMsg(ctx, 1)
	must(t, err)
}

func TestAnObjectIsWholeAsSoonAsItIsPut(t *testing.T) {
	t.Parallel()
	ctx, b := t.Context(), broker.StartCluster(t)
	var stores []jetstream.ObjectStore
	for i, address := range b.URLs {
		node, err := cluster.Join(ctx, cluster.Config{URLs: []string{address}, Self: cluster.Peer{Name: fmt.Sprint("n", i)}})
		must(t, err)
		t.Cleanup(node.Close)
		store, err := node.Objects(ctx, jetstream.ObjectStoreConfig{Bucket: "files"})
		must(t, err)
		stores = append(stores, store)
		stream, err := node.JS.Stream(ctx, "OBJ_files")
		must(t, err)
		if config := stream.CachedInfo().Config; config.AllowDirect || config.Replicas != 3 {
			t.Fatalf("a follower may answer, or there is none: %+v", config)
		}
	}
	random := rand.NewChaCha8([32]byte{})
	for i := range 90 {
		name, file := fmt.Sprint("f", i), make([]byte, i*4000)
		_, _ = random.Read(file)
		_, err := stores[i%3].PutBytes(ctx, name, file)
		must(t, err)
		got, err := stores[i/3%3].GetBytes(ctx, name)
		if err != nil || !bytes.Equal(got, file) {
			t.Fatalf("%s has %d bytes of %d: %v", name, len(got), len(file), err)
		}
	}
	must(t, stores[0].Delete(ctx, "f50"))
	if _, err := stores[1].GetBytes(ctx, "f50"); !errors.Is(err, jetstream.ErrObjectNotFound) {
		t.Errorf("a deleted object gave %v", err)
	}
}
