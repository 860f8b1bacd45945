// Package hosting tests what a host does: install the real binary, put it
// behind real proxies and a real certificate authority, and run it from day to
// day. Everything stays on loopback.
package hosting
