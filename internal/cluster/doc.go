// Package cluster lets the nodes of one arcade find and talk to each other, on NATS.
// It knows nothing of rooms, accounts or the store.
//
// Messages are JSON, and pass between the releases of one wire version during a rolling
// upgrade: add fields, and never give one another type or meaning. Nodes of different
// wire versions refuse each other, and their calls and broadcasts have different subjects.
package cluster
