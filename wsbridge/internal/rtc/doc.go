// Package rtc carries a client's messages over a WebRTC data channel, with all
// peers on one UDP port.
//
// The server is an ICE lite agent: it answers connectivity checks and starts
// none, so it sends only to addresses that it has heard from.
package rtc
