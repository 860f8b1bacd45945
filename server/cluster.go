package server

import (
	"context"
	"errors"

	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/builder"
	"github.com/hovershell/hovershell/internal/cluster/home"
	"github.com/hovershell/hovershell/internal/cluster/monitor"
	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/play/checkpoint"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/transport/hostkeys"
	"github.com/hovershell/hovershell/server/internal/strain"
	"github.com/hovershell/hovershell/store"
)

// clustered is a node of a cluster.
type clustered struct {
	in          *instance
	node        *cluster.Node
	rooms       *rooms.Registry
	roomsConfig checkpoint.Config
	// closeRecords ends this node's part in sharing them.
	closeRecords func() error
	// files have what waits for NATS.
	files []*disk.Spool
	// databaseID is of the database that they are for.
	databaseID func() string
}

func (in *instance) joinCluster(ctx context.Context) (*clustered, error) {
	c := in.flags
	config := cluster.Config{
		URLs: c.NATS, Options: c.brokerOptions(), WireVersion: wire.Version, Private: c.Private, Log: in.log, Tracer: in.tracer,
		Self: cluster.Peer{Name: c.Node, Region: c.Region, Version: currentVersion(), Edge: c.takesPlayers(), Rooms: c.Role != "edge", Home: c.Home},
	}
	for _, game := range in.games {
		config.Games = append(config.Games, game.Name)
	}
	if c.takesPlayers() {
		signers, err := hostkeys.Load(c.Data)
		if err != nil {
			return nil, err
		}
		for _, signer := range signers {
			config.HostKeys = append(config.HostKeys, gossh.FingerprintSHA256(signer.PublicKey()))
		}
	}
	node, err := cluster.Join(ctx, config)
	return &clustered{in: in, node: node, closeRecords: func() error { return nil }}, err
}

// openRecords opens the data folder on the home, and elsewhere the way to it.
func (c *clustered) openRecords(ctx context.Context) error {
	known, stopAsking, err := home.Database(ctx, c.node)
	if err != nil {
		return err
	}
	if !c.node.Self.Home {
		c.databaseID = func() string { return known().ID }
		remote, err := home.NewRemote(ctx, c.node, c.waitingFile("settings"))
		if err != nil {
			stopAsking()
			return err
		}
		c.in.records, c.closeRecords = remote, func() error {
			stopAsking()
			return remote.Close()
		}
		return nil
	}
	stopAsking()
	if err := home.RefuseOlderCopy(store.PeekIdentity(ctx, c.in.flags.Data), known(), c.in.flags.ReplaceDatabase); err != nil {
		return err
	}
	if err := c.in.openDatabase(); err != nil {
		return err
	}
	identity, err := c.in.store.Identity(ctx)
	if err != nil {
		return err
	}
	c.databaseID = func() string { return identity.ID }
	release, err := home.Claim(ctx, c.node, c.in.store, c.in.flags.ReplaceDatabase)
	if err != nil {
		return err
	}
	stop, err := home.Serve(ctx, c.node, c.in.openReplays())
	if err != nil {
		release()
		return err
	}
	c.closeRecords = func() error {
		stop()
		release()
		return nil
	}
	return nil
}

// waitingFile opens one in the data folder. A node that cannot write there works without it.
func (c *clustered) waitingFile(of string) disk.Claim {
	claim, err := disk.ClaimSpool(c.in.flags.Data, of, c.databaseID)
	for _, file := range claim.SetAside {
		c.in.log.Warn(of+" that wait for another database are kept aside until this node starts with that one", "file", file)
	}
	if err != nil {
		c.in.log.Warn("give this node a --data folder that it can write, or a stop while NATS is away would lose "+of, "error", err)
	} else {
		c.files = append(c.files, claim.Spool)
	}
	return claim
}

func (c *clustered) openRooms(ctx context.Context, config checkpoint.Config, gauge *strain.Gauge) (_ *hub.Hub, err error) {
	c.roomsConfig = config
	whole := rooms.Config{Node: c.node, Engine: config.Engine, OnRemoteTick: gauge.Observe}
	if c.node.Self.Home {
		whole.Names = c.in.store.Names
		whole.Stored = func(ctx context.Context) error { return c.in.arcade.Stored(ctx) }
	}
	if c.node.Self.Rooms {
		whole.Waiting = c.waitingFile("results")
	}
	c.rooms, err = rooms.Open(ctx, whole)
	if err != nil {
		return nil, err
	}
	return hub.New(c.rooms), nil
}

func (c *clustered) startRooms(ctx context.Context) error {
	if !c.node.Self.Home {
		return c.rooms.Start(ctx, nil)
	}
	named, err := checkpoint.GiveUp(ctx, c.roomsConfig)
	if err != nil {
		return err
	}
	if err := c.rooms.Start(ctx, named); err != nil {
		return err
	}
	c.rooms.ReconcileAccounts(c.in.store)
	return nil
}

func (c *clustered) newArcade(config arcade.Config) (*arcade.Arcade, error) {
	return builder.Arcade(c.node, config)
}

func (c *clustered) describe() string { return monitor.Nodes{Node: c.node}.Greeting() + "\n" }

func (c *clustered) lost() <-chan error { return c.node.Lost() }

func (c *clustered) close() error {
	err := c.closeRecords()
	c.node.Close()
	if c.rooms != nil {
		err = errors.Join(err, c.rooms.Lost())
	}
	for _, file := range c.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

// stop hands this node's rooms to others, and then sends its players to them.
func (c *clustered) stop(ctx context.Context) {
	in := c.in
	c.node.Stop()
	in.arcade.Admission.Close()
	if in.sshListener != nil {
		_ = in.sshListener.Close() // so that ssh, or a balancer, tries the next address
	}
	c.rooms.HandOver(ctx)
	in.drain(ctx, "This part of the server stops after your round, within %v. Connect again to play on.")
	in.hub.Close("This part of the server is stopping. Connect again to play on.")
}
