package server

import (
	"context"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/play/checkpoint"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/server/internal/strain"
	"github.com/hovershell/hovershell/sim"
)

// roomsConfig is the same for one process and for a cluster. Its hooks run after the arcade is made.
func (in *instance) roomsConfig(games []sim.Game, gauge *strain.Gauge) checkpoint.Config {
	config := checkpoint.Config{Store: in.store, Engine: engine.Config{
		Games: games, MaxRooms: in.flags.MaxPlayers, Log: in.log, Record: in.flags.Replays > 0, OnTick: in.tickObserver(gauge),
	}}
	if in.store != nil {
		hooks := &config.Engine
		hooks.OnKill, hooks.OnKeep, hooks.OnForget = arcade.Recorder{Store: in.store}.Kill, in.store.KeepRoom, in.store.ForgetRoom
		hooks.OnResult = func(result room.Result) { in.arcade.Played(result) }
		config.Stored = func(ctx context.Context) error { return in.arcade.Stored(ctx) }
	}
	return config
}

// openRooms makes the hub. Its rooms open at in.startRooms.
func (in *instance) openRooms(ctx context.Context, games []sim.Game, gauge *strain.Gauge) error {
	config := in.roomsConfig(games, gauge)
	if in.node == nil {
		local := checkpoint.New(config)
		in.hub, in.startRooms = hub.New(local), local.Restore
		return nil
	}
	shared, err := rooms.Open(ctx, rooms.Config{Node: in.node, Engine: config.Engine, Stored: config.Stored, OnRemoteTick: gauge.Observe})
	if err != nil {
		return err
	}
	in.hub, in.handOverRooms = hub.New(shared), shared.HandOver
	in.startRooms = func(ctx context.Context) (err error) {
		var named []spec.Kept
		if in.flags.Home {
			if named, err = checkpoint.GiveUp(ctx, config); err != nil {
				return err
			}
		}
		return shared.Start(ctx, named)
	}
	return nil
}
