// Package proxy recovers what a reverse proxy hides: who a request is from,
// which site's page made it, and what it asks for under a sub-path.
package proxy
