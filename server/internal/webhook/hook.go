package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	// pace is Slack's limit, which is within Discord's.
	pace       = time.Second
	answerTime = 10 * time.Second
	// A failed post is tried again after firstRetry, and then after twice as long each time.
	firstRetry = 2 * time.Second
	maxTries   = 5
	// staleAfter is when a message is no longer worth posting: by then a call has lapsed.
	staleAfter = 5 * time.Minute
	maxWait    = 24 * time.Hour
	maxQueued  = 32
	maxAnswer  = 4 << 10
)

// A hook is one address, with a goroutine and a queue of its own, so that it holds up no other.
type hook struct {
	address string
	service service
	client  *http.Client
	log     *slog.Logger
	queue   chan queued
	// notBefore is when the service will take the next request.
	notBefore time.Time
}

type queued struct {
	Message
	at time.Time
	// outcomes has room for this hook's, or is nil if nobody waits for it.
	outcomes chan<- outcome
}

// An outcome is what came of one request. Its zero value is success.
type outcome struct {
	// problem is fit for the log. The client's own errors are not, since they name the address.
	problem     string
	retry, gone bool
	// unanswered says that the message may have arrived all the same.
	unanswered bool
	// wait is how long the service asks to be left alone.
	wait time.Duration
}

func (h *hook) run(ctx context.Context) {
	var last outcome
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-h.queue:
			if !last.gone {
				last = h.deliver(ctx, m)
				switch {
				case last.gone:
					h.log.Error("a webhook no longer exists, and is off until the server starts again", "cause", last.problem)
				case last.problem != "" && ctx.Err() == nil:
					h.log.Warn("a webhook did not take a message", "event", m.Event, "cause", last.problem)
				}
			}
			if m.outcomes != nil {
				m.outcomes <- last
			}
		}
	}
}

func (h *hook) deliver(ctx context.Context, m queued) outcome {
	last := outcome{problem: "it waited too long for its turn", retry: true}
	for try := range maxTries {
		if stale := m.at.Add(staleAfter); h.notBefore.After(stale) || time.Now().After(stale) {
			break
		}
		select {
		case <-ctx.Done():
			return last
		case <-time.After(time.Until(h.notBefore)):
		}
		last = h.post(ctx, h.service.encode(m.Message))
		wait := max(pace, last.wait)
		if last.retry && last.wait == 0 {
			wait = firstRetry << try
		}
		h.notBefore = time.Now().Add(wait)
		if !last.retry {
			break
		}
	}
	return last
}

func (h *hook) post(ctx context.Context, body []byte) outcome {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.address, bytes.NewReader(body))
	if err != nil {
		return outcome{problem: "its address cannot be used"}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Hovershell")
	answer, err := h.client.Do(request)
	if err != nil {
		return failure(err)
	}
	defer func() { _ = answer.Body.Close() }()
	said, _ := io.ReadAll(io.LimitReader(answer.Body, maxAnswer)) // the status is enough
	result, status := outcome{wait: askedWait(answer.Header, said)}, answer.StatusCode
	if status >= http.StatusMultipleChoices {
		result.problem = "it answered with status " + strconv.Itoa(status)
		result.retry = status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError
		// Discord bars a client that goes on using a deleted hook. Someone's own service may only be restarting.
		result.gone = h.service != generic && slices.Contains([]int{http.StatusUnauthorized, http.StatusNotFound, http.StatusGone}, status)
	}
	return result
}

// failure retries only what cannot have arrived, so that a slow service shows nothing twice.
func failure(err error) outcome {
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return outcome{problem: "it cannot be reached", retry: true}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return outcome{problem: "its certificate is not trusted"}
	}
	return outcome{problem: "it gave no answer", unanswered: true}
}

// askedWait reads Retry-After, which both services send with status 429, and Discord's further ways of saying it.
func askedWait(header http.Header, body []byte) time.Duration {
	var limited struct {
		RetryAfter json.Number `json:"retry_after"`
	}
	_ = json.Unmarshal(body, &limited) // most answers are something else
	wait := max(seconds(header.Get("Retry-After")), seconds(limited.RetryAfter.String()))
	if until, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		wait = max(wait, time.Until(until))
	}
	if header.Get("X-RateLimit-Remaining") == "0" {
		wait = max(wait, seconds(header.Get("X-RateLimit-Reset-After")))
	}
	return min(wait, maxWait)
}

func seconds(text string) time.Duration {
	length, _ := time.ParseDuration(text + "s") // zero if it is no number
	return max(length, 0)
}
