// Package ssh tests the real server with real SSH clients, on real terminals.
package ssh
