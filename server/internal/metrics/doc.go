// Package metrics serves a server's figures to Prometheus, and Go's profiles.
// It only reads, and but for the timing of ticks it costs nothing between
// scrapes.
package metrics
