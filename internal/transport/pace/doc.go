// Package pace keeps a slow connection's picture fresh by skipping frames.
//
// A successful write says nothing about a link, because sockets and routers
// buffer megabytes. So the sender slips probes in among its frames: an SSH
// keepalive request, or a WebSocket ping. The answer proves that everything
// before the probe has arrived, and its lateness shows how long the queue is.
//
// The package has no clock, timers or sockets. On each tick a sender does this:
//
//	if pacer.Probe(now) {
//		sendProbe() // and later, from any goroutine: pacer.Answered(then)
//	}
//	if pacer.Ready(now) {
//		pacer.Wrote(now, writeFrame())
//	}
package pace
