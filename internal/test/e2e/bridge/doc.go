// Package bridge tests the web front end of a real server over real sockets,
// and measures it on poor links.
package bridge
