package relay

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

// maxQueued is how many lines a client may fall behind before it is dropped.
const maxQueued = 512

type client struct {
	outbox   chan string
	overflow func()
	lobbies  []*lobby // guarded by the relay's lock
}

// Serve relays for one connection, until it ends or ctx does.
func (r *Relay) Serve(ctx context.Context, conn *link.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	c := &client{outbox: make(chan string, maxQueued), overflow: sync.OnceFunc(func() { go conn.Close() })}
	var writer sync.WaitGroup
	defer writer.Wait()
	defer cancel()
	defer conn.Close()
	defer r.leave(c)
	writer.Go(func() { c.write(ctx, conn) })

	silence := time.AfterFunc(link.Greeting, cancel)
	defer silence.Stop()
	for {
		data, err := conn.Read()
		if link.Fatal(err) {
			return
		}
		var message struct{ LobbyID, MessageContent string }
		if err != nil {
			c.queue("Not sent: " + err.Error() + ".")
		} else if json.Unmarshal(data, &message) == nil {
			silence.Stop()
			r.post(c, message.LobbyID, c.admit(message.MessageContent, conn.Payer()))
		}
	}
}

// admit returns the line, or tells the sender why not and returns nothing.
func (c *client) admit(line string, payer limits.Payer) string {
	switch {
	case line == "":
		return ""
	case utf8.RuneCountInString(line) > plaintext.MaxLine:
		c.queue(fmt.Sprintf("Not sent: a line has at most %d characters.", plaintext.MaxLine))
	default:
		err := payer.Spend(limits.RelayLine)
		if err == nil {
			return line
		}
		c.queue(err.Error())
	}
	payer.Wait(limits.Refused, 1)
	return ""
}

func (c *client) queue(line string) {
	select {
	case c.outbox <- line:
	default:
		c.overflow()
	}
}

func (c *client) write(ctx context.Context, conn *link.Conn) {
	heartbeat := time.NewTicker(link.Heartbeat)
	defer heartbeat.Stop()
	for {
		select {
		case line := <-c.outbox:
			conn.Write(time.Now(), link.Message{Data: []byte(line), Text: true})
		case now := <-heartbeat.C:
			conn.Probe(now, nil)
		case <-ctx.Done():
			conn.Finish()
			return
		}
	}
}
