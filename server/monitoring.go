package server

import (
	"fmt"
	"time"

	"github.com/hovershell/hovershell/server/internal/ingress"
	"github.com/hovershell/hovershell/server/internal/metrics"
	"github.com/hovershell/hovershell/server/internal/strain"
)

// listenMetrics binds --metrics, if it is set.
func (in *instance) listenMetrics() (err error) {
	if in.flags.Metrics != "" {
		in.ticks = metrics.NewTicks()
		in.metricsListener, err = in.bind("--metrics", in.flags.Metrics)
	}
	return err
}

func (in *instance) tickObserver(gauge *strain.Gauge) func(late, took time.Duration) {
	return func(late, took time.Duration) {
		gauge.Observe(late)
		if in.ticks != nil {
			in.ticks.Observe(late, took)
		}
	}
}

func (in *instance) serveMetrics() {
	if in.metricsListener != nil {
		in.serveAside(in.metricsListener, metrics.Handler(in.arcade, in.ticks, currentVersion()), nil)
	}
}

type healthCommand struct {
	HTTP string `default:":8080" placeholder:"ADDRESS" help:"Where the server listens for HTTP (${default})."`
}

func (c *healthCommand) Run(run *invocation) error {
	answer, err := ingress.Probe(run.ctx, c.HTTP)
	if err == nil {
		_, err = fmt.Fprintln(run.stdout, answer)
	}
	return err
}
