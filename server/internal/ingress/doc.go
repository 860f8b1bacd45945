// Package ingress is where the server meets the network: binding ports, TLS, and
// the PROXY protocol. It knows nothing of what is served.
package ingress
