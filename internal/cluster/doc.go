// Package cluster lets the nodes of one arcade find and talk to each other, on NATS.
// It knows nothing of rooms, accounts or the store.
//
// Messages are JSON, and pass between releases during a rolling upgrade: add fields,
// and never give one another type or meaning.
package cluster
