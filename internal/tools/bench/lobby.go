package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"time"
)

// toLobby goes up the title menu from its end, which is the same for any games.
var toLobby = strings.Repeat(keyBytes["up"], 5) + "\r"

// lobbySign is in the lobby's first choice, and on no page before it.
const lobbySign = "something"

var smallTalk = strings.Fields("anyone up for a round of flags on canyon that last shot was lucky good game again in five minutes join my room who won")

// A lobby is the keyboards of the terminals that have got there.
type lobby struct {
	mu        sync.Mutex
	keyboards []io.Writer
}

// A chatClient is a terminal that goes on from the menu to the lobby.
type chatClient struct {
	*terminal
	lobby *lobby
}

func (t chatClient) receive(c *client) error {
	buffer := make([]byte, 4<<10)
	t.opening += toLobby
	if err := t.awaitFrame(buffer); err != nil {
		return err
	}
	t.opening = ""
	giveUp := time.AfterFunc(30*time.Second, func() { _ = t.Close() })
	for shown := []byte{}; !bytes.Contains(shown, []byte(lobbySign)); {
		n, err := t.screen.Read(buffer)
		shown = append(shown, buffer[:n]...)
		if err != nil {
			return errors.Join(errors.New("it did not reach the lobby"), err)
		}
	}
	giveUp.Stop()
	t.lobby.mu.Lock()
	t.lobby.keyboards = append(t.lobby.keyboards, t.keyboard)
	t.lobby.mu.Unlock()
	return t.terminal.receive(c)
}

// chat has the terminals speak in turn, so many lines a second between them.
func (l *lobby) chat(ctx context.Context, rate float64) {
	random, ticker := rand.New(rand.NewPCG(0, 0)), time.NewTicker(time.Duration(float64(time.Second)/rate))
	defer ticker.Stop()
	for turn := 0; ; turn++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		words := make([]string, 2+random.IntN(12))
		for i := range words {
			words[i] = smallTalk[random.IntN(len(smallTalk))]
		}
		l.mu.Lock()
		keyboards := l.keyboards
		l.mu.Unlock()
		if len(keyboards) > 0 { // a terminal that has failed reports it itself
			_, _ = fmt.Fprintf(keyboards[turn%len(keyboards)], "t\x1b[200~%s\x1b[201~\r", strings.Join(words, " "))
		}
	}
}
