package wire

import "github.com/hovershell/hovershell/internal/cluster"

// A List names a map that every node has a copy of. Each node broadcasts the changes to
// its own entries, and answers with all of them when another has missed one.
type List[K comparable, V any] struct {
	Updates cluster.Topic[ListUpdate[K, V]]
	Whole   cluster.Endpoint[None, ListUpdate[K, V]]
}

func list[K comparable, V any](name string) List[K, V] {
	return List[K, V]{topic[ListUpdate[K, V]]("list-" + name), endpoint[None, ListUpdate[K, V]]("list-" + name)}
}

// A ListUpdate changes one node's entries. With no change it is a heartbeat, and repeats the last Seq.
type ListUpdate[K comparable, V any] struct {
	// Seq counts the node's updates, from 1.
	Seq     uint64            `json:"seq"`
	Set     []ListEntry[K, V] `json:"set,omitempty"`
	Deleted []K               `json:"deleted,omitempty"`
}

// A ListEntry is a key with its value.
type ListEntry[K comparable, V any] struct {
	Key   K `json:"key"`
	Value V `json:"value"`
}
