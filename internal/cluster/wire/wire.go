// Package wire declares every message between the nodes of a cluster. It has no behaviour.
//
// Messages are JSON, and every field has its name in a tag, so that renaming one in Go
// changes nothing between nodes. Two releases of one [Version] meet in a rolling upgrade:
// add fields, and never remove one or give it another type or meaning. The file in testdata
// lists them all. Only the heartbeats and the handshake, by which nodes of any two versions
// know each other, are declared in package cluster.
package wire

import (
	"encoding/json"
	"reflect"

	"github.com/hovershell/hovershell/internal/cluster"
)

// Version is that of all the messages. Nodes of different versions refuse each other.
const Version = 2

// None is a question or an answer with nothing to say.
type None = struct{}

// declared has the types of each endpoint, topic and list, for the test that keeps them as released.
var declared = map[string][]reflect.Type{}

func endpoint[Q, A any](name string) cluster.Endpoint[Q, A] {
	declare("call "+name, reflect.TypeFor[Q](), reflect.TypeFor[A]())
	return cluster.Endpoint[Q, A](name)
}

func topic[M any](name string) cluster.Topic[M] {
	declare("topic "+name, reflect.TypeFor[M]())
	return cluster.Topic[M](name)
}

func declare(name string, types ...reflect.Type) {
	if declared[name] != nil {
		panic("wire: " + name + " is declared twice")
	}
	declared[name] = types
}

// Marshal is for these messages, which have only fields that JSON takes.
func Marshal(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}
