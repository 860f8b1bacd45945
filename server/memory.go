package server

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/transport/quota"
	"github.com/hovershell/hovershell/server/internal/memory"
)

// These are one address's shares of memory, at the default --max-per-ip.
const (
	answersShare    = 8 << 20
	recordingsShare = 32 << 20
)

// planMemory changes settings of the process only if that is the server's own.
func (in *instance) planMemory() {
	in.memory = memory.Find()
	in.memoryGauge = memory.NewGauge(in.memory, in.log)
	in.maxPlayers = in.memory.Players()
	if in.flags.MaxPlayers != nil {
		in.maxPlayers = *in.flags.MaxPlayers
	}
	if in.ownsProcess {
		useHugePages(in.memory.Heap() / 2)
		in.memory.LimitHeap()
	}
	in.log.Info("memory", "mb", in.memory.Bytes>>20, "limited_by", in.memory.Source, "max_players", in.maxPlayers)
}

func (in *instance) newPool(what string, total, share int64) *quota.Pool {
	return &quota.Pool{What: what, Total: total, Share: share * int64(limits.Scale(in.flags.MaxPerIP))}
}

// watchMemory closes nobody's connection inside another program, whose memory it may be.
func (in *instance) watchMemory(ctx context.Context) {
	var shed func() int
	if in.ownsProcess {
		shed = in.arcade.Shed
	}
	in.memoryGauge.Watch(ctx, shed)
}
