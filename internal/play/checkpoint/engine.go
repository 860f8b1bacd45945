// Package checkpoint keeps the rooms of a single server in its database, so that their
// rounds go on after a restart or a crash. It knows nothing of other nodes.
//
// A room's entry joins the store's queue ahead of the kills and the result that it holds.
// The queue commits in order, so the database never has a kill that the room's log lacks.
package checkpoint

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// Config is what the rooms of a single server need.
type Config struct {
	// Engine must have a Log. Its OnKill must put the kill in the store's queue before it returns.
	Engine engine.Config
	Store  *store.Store
	// Stored is [store.Store.Saved] for the results of tournaments, which take a longer way to the store's queue.
	Stored func(context.Context) error
}

// An Engine is one whose rooms each have a log.
type Engine struct {
	*engine.Engine
	keeper *keeper
	end    context.CancelFunc
}

// New returns an engine with no rooms. Call [Engine.Restore] before anyone enters.
func New(config Config) *Engine {
	life, end := context.WithCancel(context.Background())
	k := newKeeper(life, config)
	config.Engine.Keeper = k
	return &Engine{engine.New(config.Engine), k, end}
}

// Close is [room.Directory.Close]. Results that are not yet safe stay in their logs, and are passed on again at the next start.
func (e *Engine) Close(farewell string) {
	e.Engine.Close(farewell)
	e.end()
	e.keeper.waits.Wait()
}

// A keeper is an [engine.Keeper].
type keeper struct {
	config   Config
	recorder *room.Recorder
	lastLog  atomic.Int64
	// life bounds the waits for results to be stored.
	life  context.Context
	waits sync.WaitGroup
}

func newKeeper(life context.Context, config Config) *keeper {
	return &keeper{config: config, life: life, recorder: &room.Recorder{OnKill: config.Engine.OnKill, OnResult: config.Engine.OnResult}}
}

func (k *keeper) Open(r *engine.Room, _ string) (engine.Hooks, error) {
	return &roomLog{keeper: k, room: r, id: k.lastLog.Add(1)}, nil
}
