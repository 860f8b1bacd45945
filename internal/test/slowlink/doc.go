// Package slowlink is a loopback TCP proxy that behaves like a poor network:
// long, narrow, stalled or cut. Like a real one it has deep buffers, so a
// sender's writes succeed long after the receiver has fallen behind.
package slowlink
