// Package monitor reports on the cluster: to admins in a census, to operators in health checks
// and metrics, and to players when a part is away. It changes nothing.
package monitor
