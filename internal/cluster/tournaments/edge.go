package tournaments

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// bracketLag is how long after a match's room has closed its bracket may say so on an edge.
const bracketLag = time.Second

// Elsewhere returns the client of a node that is not the home.
func Elsewhere(node *cluster.Node, config tournament.Config) *tournament.Client {
	client := tournament.NewClient(config, bracketLag)
	client.Backend = &edge{remoteDirector: remoteDirector{node: node}, client: client, stop: func() {}, stamps: map[string]int64{}}
	return client
}

// An edge is the [tournament.Backend] of such a node. While the home is away, followers keep the last bracket.
type edge struct {
	remoteDirector
	lists
	client *tournament.Client
	stop   func()
	// stamps has that of the last copy from the list, for each tournament that this node is listed as following.
	stamps map[string]int64
}

func (e *edge) Open(context.Context) (err error) {
	if !e.node.Self.Edge {
		return nil // it has no connections
	}
	if e.lists, err = openLists(e.node.Life(), e.node); err != nil {
		return err
	}
	e.stop = retry.Repeat(tournament.StepTime, e.step)
	return serveClient(e.node, e.client)
}

// Halt leaves the home's director to serve the other nodes.
func (e *edge) Halt() {}

func (e *edge) Close() { e.stop() }

func (e *edge) step(context.Context) {
	followed := e.client.Followed()
	for name := range e.stamps {
		if !followed[name] {
			e.followed.Delete(name)
			delete(e.stamps, name)
		}
	}
	var copies []tournament.Live
	for name := range followed {
		e.followed.Set(name, true)
		stamp := e.stamps[name]
		e.brackets.Each(func(_ string, _ bool, parts map[wire.BracketKey]wire.BracketPart) {
			if live, whole := join(parts, name, stamp); whole {
				copies, stamp = append(copies, live), live.Stamp
			}
		})
		e.stamps[name] = stamp
	}
	e.client.Update(copies)
}
