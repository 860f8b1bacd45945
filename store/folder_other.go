//go:build !unix

package store

// syncFolder has nothing to do on Windows, which cannot sync a folder.
func syncFolder(string) error { return nil }

// giveToOwner has nothing to do where a file inherits its folder's rights.
func giveToOwner(_, _ string) error { return nil }
