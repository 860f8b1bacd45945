package home

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/store"
)

const seatsStream = "KV_hovershell-seats"

// accountStreams are the streams and buckets whose messages name a database's accounts.
var accountStreams = []string{
	wire.QueuedWritesStream, seatsStream, "hovershell-results", "OBJ_hovershell-replays", "hovershell-rooms", "KV_hovershell-kept",
}

// consentTo names the version, so a flag that is left in place never counts twice.
func consentTo(known store.Identity) string { return fmt.Sprintf("%s.%d", known.ID, known.Version) }

// RefuseOlderCopy is the part of [Claim] that must come before the database is opened, since an
// older copy would take the writes that wait in the data folder.
func RefuseOlderCopy(database, known store.Identity, replace string) error {
	if database.ID != known.ID || database.Version >= known.Version || replace == consentTo(known) {
		return nil
	}
	return fmt.Errorf("the database in --data is an older copy of this cluster's, which was last written at %s: "+
		"start the home on the newer one. To go back to this copy on purpose, put it in place with `hovershell restore FILE`, "+
		"or start once with --replace-database %s", time.UnixMicro(known.Version).UTC().Format("2006-01-02 15:04:05 UTC"), consentTo(known))
}

// admit returns why the database cannot follow the known one, or makes it fit to.
func (c *claim) admit(ctx context.Context, known store.Identity, replace string) (err error) {
	consent := consentTo(known)
	switch {
	case known.ID == "":
		if mistaken, err := c.lacksTheClustersAccounts(ctx); err != nil || !mistaken {
			return err
		}
		consent = "unrecorded"
	case known.ID != c.identity.ID:
	case c.identity.Version >= known.Version:
		return nil
	case replace != consent:
		return RefuseOlderCopy(c.identity, known, replace)
	default:
		c.node.Log.Warn("the cluster goes back to an older copy of its database")
		c.identity, err = c.db.RaiseVersion(ctx, known.Version)
		return err
	}
	if replace != consent {
		return fmt.Errorf("the database in --data is not this cluster's: start the home on the cluster's own data folder, "+
			"or put a backup of it in place with `hovershell restore FILE`. To give up the cluster's accounts for this database's, "+
			"with its rooms and the results that wait in NATS, stop every other node and start this one once with --replace-database %s", consent)
	}
	return c.discardAccountStreams(ctx)
}

// lacksTheClustersAccounts is for a cluster with no record, as after an upgrade. It reports
// whether accounts have played there, while the database has never had one.
func (c *claim) lacksTheClustersAccounts(ctx context.Context) (bool, error) {
	if unused, err := c.db.Unused(ctx); err != nil || !unused {
		return false, err
	}
	used := false
	err := c.eachStream(ctx, []string{wire.QueuedWritesStream, seatsStream}, func(_ context.Context, stream jetstream.Stream) error {
		used = used || stream.CachedInfo().State.LastSeq > 0
		return nil
	})
	return used, err
}

// discardAccountStreams keeps one database's accounts from being taken for another's. Those
// from before IDs followed the clock are numbered from 1 in both.
func (c *claim) discardAccountStreams(ctx context.Context) error {
	var running []string
	for _, peer := range c.node.Peers() {
		if peer.ID != c.node.Self.ID {
			running = append(running, peer.Name)
		}
	}
	if len(running) > 0 {
		return fmt.Errorf("--replace-database needs every other node stopped, since they hold the former database's accounts, and these still run: %s",
			strings.Join(running, ", "))
	}
	c.node.Log.Warn("the cluster's database is replaced by another", "database", c.identity.ID)
	return c.eachStream(ctx, accountStreams, func(ctx context.Context, stream jetstream.Stream) error {
		info := stream.CachedInfo()
		c.node.Log.Warn("discarding what NATS kept for the former database", "stream", info.Config.Name, "messages", info.State.Msgs)
		return stream.Purge(ctx)
	})
}

// eachStream skips those that do not exist.
func (c *claim) eachStream(ctx context.Context, names []string, do func(context.Context, jetstream.Stream) error) error {
	for _, name := range names {
		err := retry.Do(ctx, func(ctx context.Context) error {
			stream, err := c.node.JS.Stream(ctx, name)
			if errors.Is(err, jetstream.ErrStreamNotFound) {
				return nil
			} else if err != nil {
				return err
			}
			return do(ctx, stream)
		})
		if err != nil {
			return fmt.Errorf("%s in JetStream: %w", name, err)
		}
	}
	return nil
}
