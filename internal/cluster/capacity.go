package cluster

import (
	"errors"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

// The sizes that are asked for first, where an account requires that each stream has one.
const (
	streamBytes = 256 << 20
	bucketBytes = 16 << 20
	leastBytes  = 1 << 20
)

// JetStream's refusals, as nats-server's errors.json numbers them.
const (
	codeNoPeers          = 10005
	codeTooManyStreams   = 10027
	codeNoStorage        = 10047
	codeNotClustered     = 10074
	codeMaxBytesRequired = 10113
	codeNoTier           = 10120
	codeStreamTooLarge   = 10122
)

// A capacity is what a new stream asks of NATS. A client cannot see a server's own
// limits, or tell a leaf node from a cluster, so it asks for the most and reads the refusal.
type capacity struct {
	replicas int
	// maxBytes is 0 for no limit. NATS sets aside any other number, so that others cannot use it.
	maxBytes, ifRequired int64
}

func newCapacity(maxBytes, ifRequired int64) capacity {
	return capacity{replicas: 3, maxBytes: maxBytes, ifRequired: ifRequired}
}

// adapt reports whether there is something else to ask for after a refusal.
func (c *capacity) adapt(err error) bool {
	switch code := codeOf(err); {
	case (code == codeNotClustered || code == codeNoTier) && c.replicas > 1:
		c.replicas = 1
	case code == codeMaxBytesRequired && c.maxBytes == 0:
		c.maxBytes = c.ifRequired
	case lacksStorage(err) && c.maxBytes > leastBytes:
		c.maxBytes /= 4 // rather than by 2, to leave room for the streams that come later
	default:
		return false
	}
	return true
}

func codeOf(err error) jetstream.ErrorCode {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		return refusal.ErrorCode
	}
	return 0
}

func lacksStorage(err error) bool {
	code := codeOf(err)
	return code == codeNoStorage || code == codeStreamTooLarge || code == codeNoPeers && strings.Contains(err.Error(), "insufficient storage")
}

// isOverLimit reports a refusal that waiting will not mend.
func isOverLimit(err error) bool { return lacksStorage(err) || codeOf(err) == codeTooManyStreams }

func advice(err error) string {
	switch {
	case isOverLimit(err):
		return ": allow this account at least 16 streams, and 200 MB of files on each NATS server"
	case codeOf(err) == codeNoPeers:
		return ": a cluster of NATS servers needs three with JetStream, all running"
	}
	return ""
}
