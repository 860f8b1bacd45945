// Package erasure tests that nothing of a deleted account stays in any file, on one server and on a cluster.
package erasure
