// Package link carries whole messages to and from one client, and holds the
// client to the limits on size, rate and silence. It knows nothing of what the
// messages say.
package link
