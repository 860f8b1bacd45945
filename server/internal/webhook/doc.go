// Package webhook posts a server's public news to Discord, Slack or any address that takes JSON.
//
// An address is a secret, so no error or log line has any part of one. Nothing waits for a hook.
package webhook
