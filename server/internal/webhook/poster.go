package webhook

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A channel gets so many messages of one event at once, and then one in each interval, whoever causes them.
// The host's own have a second such limit, so that players cannot crowd them out.
const eventBurst, eventEvery = 5, 2 * time.Minute

// ParseAddresses checks what the host gave, and drops repeats.
func ParseAddresses(texts []string) (addresses []*url.URL, err error) {
	for i, text := range texts {
		address, err := url.Parse(strings.TrimSpace(text))
		if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
			return nil, fmt.Errorf("address number %d must look like https://HOST/PATH, with any comma in it written as %%2C", i+1)
		}
		if !slices.ContainsFunc(addresses, func(other *url.URL) bool { return other.String() == address.String() }) {
			addresses = append(addresses, address)
		}
	}
	return addresses, nil
}

// A Poster sends each message to every hook.
type Poster struct {
	hooks            []*hook
	events, official map[string]*rate.Limiter
	log              *slog.Logger
	warning          rate.Sometimes
}

// New returns a poster for some events. Its messages wait until [Poster.Run].
func New(addresses []*url.URL, events []string, transport http.RoundTripper, log *slog.Logger) *Poster {
	p := &Poster{events: map[string]*rate.Limiter{}, official: map[string]*rate.Limiter{}, log: log, warning: rate.Sometimes{Interval: eventEvery}}
	for _, event := range events {
		p.events[event] = rate.NewLimiter(rate.Every(eventEvery), eventBurst)
		p.official[event] = rate.NewLimiter(rate.Every(eventEvery), eventBurst)
	}
	// A redirect would lead to an address that the host has not given.
	client := &http.Client{Transport: transport, Timeout: answerTime, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	for i, address := range addresses {
		service := serviceAt(address)
		p.hooks = append(p.hooks, &hook{
			address: address.String(), service: service, client: client,
			log: log.With("webhook", i+1, "format", service), queue: make(chan queued, maxQueued),
		})
	}
	return p
}

// Run posts until ctx ends.
func (p *Poster) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, h := range p.hooks {
		running.Go(func() { h.run(ctx) })
	}
	running.Wait()
}

// Post never blocks. It drops a message whose event is not wanted or is past its limit, and skips a hook that is too far behind.
func (p *Poster) Post(m Message) { p.post(m, p.events[m.Event]) }

// PostOfficial is Post for the host's own news.
func (p *Poster) PostOfficial(m Message) { p.post(m, p.official[m.Event]) }

// Deliver is for a message that must not be lost, and waits for every hook. It fails if the
// message has reached none of them and another try might. An event that is not wanted is no failure.
func (p *Poster) Deliver(ctx context.Context, m Message) error {
	if p.official[m.Event] == nil {
		return nil
	}
	outcomes := make(chan outcome, len(p.hooks))
	for _, h := range p.hooks {
		select {
		case h.queue <- queued{m, time.Now(), outcomes}:
		default:
			outcomes <- outcome{problem: "it is too far behind", retry: true}
		}
	}
	var arrived, retry bool
	for range p.hooks {
		select {
		case last := <-outcomes:
			arrived, retry = arrived || last.problem == "" || last.unanswered, retry || last.retry
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if retry && !arrived {
		return errors.New("no webhook took it")
	}
	return nil
}

func (p *Poster) post(m Message, limit *rate.Limiter) {
	if limit == nil {
		return
	}
	if !limit.Allow() {
		p.warning.Do(func() { p.log.Warn("messages for webhooks are past their limit, and are dropped", "event", m.Event) })
		return
	}
	for _, h := range p.hooks {
		select {
		case h.queue <- queued{Message: m, at: time.Now()}:
		default:
		}
	}
}
