// Package online tells each node of a cluster who is connected to the others, and
// carries orders that all of them obey. It knows nothing of what an order means.
//
// Each node numbers what it sends. One that finds a gap asks for the whole list
// again, and one that may have missed an order is told to catch up from the store.
package online
