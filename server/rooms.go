package server

import (
	"context"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/checkpoint"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/server/internal/strain"
	"github.com/hovershell/hovershell/sim"
)

// spareRooms are for those that outlast a connection, for a kept seat or a tournament's
// match. One address can have about so many.
const spareRooms = 256

// roomsConfig is the same for one process and for a cluster. Its hooks run after the arcade is made.
func (in *instance) roomsConfig(games []sim.Game, gauge *strain.Gauge) checkpoint.Config {
	config := checkpoint.Config{Store: in.store, Engine: engine.Config{
		Games: games, MaxRooms: in.maxPlayers + spareRooms, Log: in.log, Record: in.flags.Replays > 0, OnTick: in.tickObserver(gauge),
		Recordings: in.newPool("long rounds", in.memory.Recordings(), recordingsShare),
	}}
	if in.store != nil {
		hooks := &config.Engine
		hooks.OnKill, hooks.OnKeep, hooks.OnForget = arcade.Recorder{Store: in.store}.Kill, in.store.KeepRoom, in.store.ForgetRoom
		hooks.OnResult = func(result room.Result) { in.arcade.Played(result) }
		config.Stored = func(ctx context.Context) error { return in.arcade.Saved(ctx) }
	}
	return config
}
