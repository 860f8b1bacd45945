package online

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
)

const (
	obeyedTopic = "obeyed"
	// obeyTime is how long a node that is frozen or cut off can hold up [List.AwaitObeyed].
	obeyTime = time.Second
)

// A mark is a place in one node's reports.
type mark struct {
	Node    string
	Reports uint64
}

// Others declares an order, and returns the function that gives it to the other
// nodes. They obey one order at a time, so obey must not wait for the network.
// The name never changes, since it passes between releases.
func Others[M any](l *List, name string, obey func(M)) func(M) {
	if l == nil {
		return func(M) {}
	}
	l.obey[name] = func(body json.RawMessage) {
		var m M
		if err := json.Unmarshal(body, &m); err != nil {
			l.node.Log.Warn("a node's order cannot be read", "order", name, "error", err)
			return
		}
		obey(m)
	}
	return func(m M) {
		body, err := json.Marshal(m)
		if err != nil {
			l.node.Log.Error("an order cannot be written", "order", name, "error", err)
			return
		}
		l.send(report{Order: name, Body: body})
	}
}

// Everywhere is [Others] for an order that this node obeys too, before the call returns.
func Everywhere[M any](l *List, name string, obey func(M)) func(M) {
	tell := Others(l, name, obey)
	return func(m M) {
		obey(m)
		tell(m)
	}
}

// AwaitObeyed returns once the other edges have obeyed this node's orders so far.
func (l *List) AwaitObeyed() {
	if l == nil {
		return
	}
	l.sending.Lock()
	sent := mark{l.node.Self.ID, l.sent.Reports}
	l.sending.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), obeyTime)
	defer cancel()
	var calls sync.WaitGroup
	for _, peer := range l.node.Peers() {
		if peer.Edge && peer.ID != sent.Node {
			// One that is silent catches up when it notices the gap.
			calls.Go(func() { _, _ = cluster.Call[mark, struct{}](ctx, l.node, peer.ID, obeyedTopic, sent) })
		}
	}
	calls.Wait()
}

// awaitMark answers once the reports up to a mark have been dealt with.
func (l *List) awaitMark(ctx context.Context, m mark) (struct{}, error) {
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
		l.hearing.Lock()
		l.mu.Lock()
		reached := l.others[m.Node] != nil && l.others[m.Node].heard.Reports >= m.Reports
		l.mu.Unlock()
		l.hearing.Unlock()
		if reached {
			break
		}
	}
	return struct{}{}, ctx.Err()
}
