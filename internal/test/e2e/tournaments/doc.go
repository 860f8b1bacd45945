// Package tournaments holds the tests that run whole tournaments on a real
// server, with OpenSSH, Chromium and bots.
package tournaments
