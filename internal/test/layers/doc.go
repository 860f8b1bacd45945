// Package layers tests that each package imports only what the design allows it.
package layers
