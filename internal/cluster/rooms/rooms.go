// Package rooms puts together a node's part in a cluster's rooms: its edge, its host if
// it runs rooms, and on the home node the storing of what all of them report.
package rooms

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/edge"
	"github.com/hovershell/hovershell/internal/cluster/host"
	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/cluster/personal"
	"github.com/hovershell/hovershell/internal/cluster/results"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/seats"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// stopTime is how long a stopping node waits for NATS to take what it has left.
const stopTime = 3 * time.Second

// Config is what a node's [Registry] needs.
type Config struct {
	Node *cluster.Node
	// Engine is as for a single server. OnKill, OnResult, OnKeep and OnForget are called on
	// the home node alone, for every room and perhaps more than once.
	Engine engine.Config
	// Stored waits until all that those were given is safe. Only the home node needs it.
	Stored func(context.Context) error
	// Names says what accounts are shown as. Only the home node has it.
	Names func(context.Context, []int64) (spec.Names, error)
	// Waiting is the file for results while NATS is away.
	Waiting disk.Claim
	// OnRemoteTick is told how late some ticks of other nodes' rooms were shown here.
	OnRemoteTick func(late time.Duration)
}

// A Registry is a cluster's [room.Registry].
type Registry struct {
	*edge.Edge
	config  Config
	node    *router.Router
	host    roomHost
	named   *kept.Rooms
	results *results.Queue
	keys    *personal.Keyring
	end     context.CancelFunc
	workers sync.WaitGroup
}

// A roomHost is a [host.Host], or [noHost].
type roomHost interface {
	edge.Host
	Start(host.Edge) error
	PutNamed(name string, k *spec.Kept)
	HandOver(context.Context)
	Stop(context.Context)
	Wait()
	Lost() error
}

type noHost struct{ edge.NoHost }

func (noHost) Start(host.Edge) error       { return nil }
func (noHost) PutNamed(string, *spec.Kept) {}
func (noHost) HandOver(context.Context)    {}
func (noHost) Stop(context.Context)        {}
func (noHost) Lost() error                 { return nil }
func (noHost) Wait()                       {}

// Open makes what the rooms need in NATS. Follow it with Start, and in the end with Close.
func Open(ctx context.Context, config Config) (_ *Registry, err error) {
	life, end := context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			end()
		}
	}()
	config.Engine = config.Engine.WithDefaults()
	r, node := &Registry{config: config, host: noHost{}, end: end}, config.Node
	if r.keys, err = personal.Open(ctx, node, config.Names); err != nil {
		return nil, err
	}
	hosting := host.Config{Engine: config.Engine, Keys: r.keys, Waiting: config.Waiting}
	r.config.Waiting = disk.Claim{}
	if hosting.Logs, err = roomlog.Open(ctx, node); err != nil {
		return nil, err
	}
	if hosting.Seats, err = seats.Open(ctx, node); err != nil {
		return nil, err
	}
	if r.results, err = results.Open(ctx, node); err != nil {
		return nil, err
	}
	if r.named, err = kept.Open(ctx, node, r.keys); err != nil {
		return nil, err
	}
	if r.node, err = router.Open(life, node); err != nil {
		return nil, err
	}

	catalog := room.NewCatalog(config.Engine.Games)
	if node.Self.Rooms {
		hosting.Router, hosting.Named, hosting.Results = r.node, r.named, r.results
		h := host.New(hosting)
		r.host, catalog = h, h.Catalog()
	}
	r.Edge = edge.New(edge.Config{Router: r.node, Catalog: catalog, Named: r.named, Host: r.host, OnRemoteTick: config.OnRemoteTick})
	return r, nil
}

// Start takes calls, and on the home node stores reports. The home gives the named rooms of its database.
func (r *Registry) Start(ctx context.Context, stored []spec.Kept) error {
	err := r.followNamed(ctx, stored)
	if err == nil {
		err = errors.Join(r.Edge.Start(), r.host.Start(r.Edge))
	}
	if err != nil {
		r.stop()
		return err
	}
	if r.node.Self.Home {
		recorder := &room.Recorder{OnKill: r.config.Engine.OnKill, OnResult: r.config.Engine.OnResult}
		r.workers.Go(func() {
			r.results.Consume(r.node.Life, func(ctx context.Context, messages [][]byte) error { return r.store(ctx, recorder, messages) })
		})
	}
	return nil
}

// HandOver is [host.Host.HandOver].
func (r *Registry) HandOver(ctx context.Context) { r.host.HandOver(ctx) }

// Close is [room.Directory.Close]. Rooms that no other node has taken are left in their
// logs, for the next one that starts.
func (r *Registry) Close(farewell string) {
	ctx, cancel := context.WithTimeout(r.node.Life, stopTime)
	defer cancel()
	r.host.Stop(ctx)
	r.Disconnect(ctx, farewell)
	_ = r.named.Flush(ctx) // there is no later chance
	if r.node.Self.Home {
		r.results.AwaitStored(ctx) // or the database would lack them until the next start
	}
	r.stop()
}

// Lost is [host.Host.Lost].
func (r *Registry) Lost() error { return r.host.Lost() }

func (r *Registry) stop() {
	r.end()
	r.host.Wait()
	r.Wait()
	r.workers.Wait()
}
