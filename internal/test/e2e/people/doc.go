// Package people tests that the players on several nodes find one server. The nodes have
// no front ends, and meet on a real NATS server.
package people
