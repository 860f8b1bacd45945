//go:build !unix

package store

// giveToOwner has nothing to do where a file inherits its folder's rights.
func giveToOwner(_, _ string) error { return nil }
