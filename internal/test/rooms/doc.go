// Package rooms tests the hub and the rooms together, on a fake clock. Most cases run
// against one process and against two clusters, which must behave alike.
package rooms
