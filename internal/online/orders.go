package online

import "encoding/json"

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
