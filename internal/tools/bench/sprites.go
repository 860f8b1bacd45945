package bench

import (
	"bytes"
	"context"
	"errors"
	"time"
)

// spriteAnswers are kitty's, with its default font.
var spriteAnswers = map[string]string{"\x1b[16t": "\x1b[6;20;9t", "\x1b_Ga=q,": "\x1b_Gi=31;OK\x1b\\"}

const firstPlacement = "\x1b_Ga=p,"

// awaitSprites answers the server's questions as kitty would, until the first sprite is placed.
func (t *terminal) awaitSprites(said, buffer []byte) error {
	for {
		for i := range said {
			if said[i] != '\x1b' {
				continue
			}
			for question, answer := range spriteAnswers {
				if bytes.HasPrefix(said[i:], []byte(question)) {
					_ = t.send(answer) // the next read meets any error
					said[i] = 0
				}
			}
		}
		if bytes.Contains(said, []byte(firstPlacement)) {
			return nil
		}
		n, err := t.screen.Read(buffer)
		if err != nil {
			return err
		}
		said = append(said[max(0, len(said)-len(firstPlacement)):], buffer[:n]...)
	}
}

// awaitSprites returns once every client in a room has them.
func (c *clientPool) awaitSprites(ctx context.Context) error {
	for began := time.Now(); c.withoutSprites.Load() > 0; {
		if time.Since(began) > time.Minute {
			return errors.New("some clients got no sprites: the game has none, or the server is overloaded")
		}
		if err := pause(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}
