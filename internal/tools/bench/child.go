package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

var listening = regexp.MustCompile(`msg=listening ssh=(\S+) http=(\S+) .*metrics=(\S+)`)

// A child is this program, serving in another process.
type child struct {
	ssh, http, metrics string
	*running
}

// running is a program that the bench has started.
type running struct {
	pid  int
	stop func()
}

func startChild(ctx context.Context, args ...string) (*child, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p, match, err := startProcess(ctx, listening, program, args...)
	if err != nil {
		return nil, err
	}
	return &child{match[1], match[2], match[3], p}, nil
}

// startProcess runs a program on one core, and returns once a line of its log matches.
func startProcess(ctx context.Context, ready *regexp.Regexp, program string, args ...string) (*running, []string, error) {
	ctx, cancel := context.WithCancel(ctx)
	command := exec.CommandContext(ctx, program, args...)
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = 10 * time.Second
	// The host's own settings, such as a domain, must not reach this server.
	command.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "HOVERSHELL_") }), "GOMAXPROCS=1")
	log, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		cancel()
		return nil, nil, err
	}
	p := &running{pid: command.Process.Pid, stop: func() {
		cancel()
		_ = command.Wait() // it reports the cancellation
	}}
	last := "it printed nothing"
	for lines := bufio.NewScanner(log); lines.Scan(); last = lines.Text() {
		if match := ready.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return p, match, nil
		}
	}
	p.stop()
	return nil, nil, errors.New(last)
}

// A sample is a child's counters at one moment.
type sample struct {
	at         time.Time
	cpuSeconds float64
	rssBytes   float64
	lateness   []*dto.Bucket
	ticks      uint64
}

func (c *child) sample(ctx context.Context) (s sample, err error) {
	err = c.get(ctx, "/metrics", func(body io.Reader) error {
		s.at = time.Now()
		parser := expfmt.NewTextParser(model.UTF8Validation)
		families, err := parser.TextToMetricFamilies(body)
		metric := func(name string) *dto.Metric {
			if metrics := families[name].GetMetric(); len(metrics) > 0 {
				return metrics[0]
			}
			return nil
		}
		s.cpuSeconds = metric("process_cpu_seconds_total").GetCounter().GetValue()
		s.rssBytes = metric("process_resident_memory_bytes").GetGauge().GetValue()
		histogram := metric("hovershell_tick_lateness_seconds").GetHistogram()
		s.lateness, s.ticks = histogram.GetBucket(), histogram.GetSampleCount()
		return err
	})
	return s, err
}

func (c *child) profile(ctx context.Context, length time.Duration, file string) error {
	return c.get(ctx, fmt.Sprintf("/debug/pprof/profile?seconds=%.0f", length.Seconds()), func(body io.Reader) error {
		profile, err := io.ReadAll(body)
		if err != nil {
			return err
		}
		return os.WriteFile(file, profile, 0o644)
	})
}

func (c *child) get(ctx context.Context, path string, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+c.metrics+path, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	return read(response.Body)
}
