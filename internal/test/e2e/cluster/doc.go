// Package cluster tests real hovershell and nats-server processes as one arcade,
// while they are stopped, killed, frozen and cut off.
package cluster
