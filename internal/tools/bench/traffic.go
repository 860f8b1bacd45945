package bench

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// A Flow is the messages of one kind.
type Flow struct {
	Subject string  `json:"subject"`
	Rate    float64 `json:"messages_per_second"`
	// Bytes is the mean size, with the subject and headers.
	Bytes float64 `json:"bytes_per_message"`
}

// kindOf matches a subject up to the name of a room or node.
var kindOf = regexp.MustCompile(`^(_INBOX|hovershell\.v\d+\.(broadcast\.)?[^.]+|[^.]+(\.[^.]+)?)`)

// countTraffic listens to every subject for a while, and returns the heaviest flows first.
func countTraffic(ctx context.Context, url string, length time.Duration) ([]Flow, error) {
	conn, err := nats.Connect(url)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	var mu sync.Mutex
	messages, bytes := map[string]float64{}, map[string]float64{}
	if _, err := conn.Subscribe(">", func(m *nats.Msg) {
		kind := kindOf.FindString(m.Subject)
		if kind == "$JS.EVENT" {
			return // these are sent only because this listens
		}
		mu.Lock()
		defer mu.Unlock()
		messages[kind]++
		bytes[kind] += float64(m.Size())
	}); err != nil {
		return nil, err
	}
	if err := pause(ctx, length); err != nil {
		return nil, err
	}
	mu.Lock()
	defer mu.Unlock()
	var flows []Flow
	for kind, count := range messages {
		flows = append(flows, Flow{kind, count / length.Seconds(), bytes[kind] / count})
	}
	slices.SortFunc(flows, func(a, b Flow) int { return cmp.Compare(b.Rate*b.Bytes, a.Rate*a.Bytes) })
	return flows, nil
}
