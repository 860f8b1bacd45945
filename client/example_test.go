package client_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"sync"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
)

// Join a room, say a line, and steer.
func Example() {
	url, stop := startServer() // such as ws://localhost:8080/ws
	defer stop()

	ctx := context.Background()
	c := check(client.Dial(ctx, url, client.Options{Encoding: protocol.Protobuf}))
	defer c.Close()

	joined := check(c.Join(ctx, &protocol.Join{Name: "rusty", Game: "snakes", Room: "pit", Bot: true}))
	fmt.Println(joined.Name, "plays", joined.Game)

	if err := c.SendSay(&protocol.Say{Text: "hello"}); err != nil {
		log.Panic(err)
	}
	handlers := client.Handlers{
		State: func(*protocol.State) error { return c.SendInput(&protocol.Input{MoveY: -1}) },
		Said: func(said *protocol.Said) error {
			fmt.Println(said.From, "says", said.Text)
			return io.EOF // any error ends Run
		},
	}
	fmt.Println(c.Run(ctx, handlers.Dispatch))
	// Output:
	// rusty plays snakes
	// rusty says hello
	// EOF
}

func check[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func startServer() (url string, stop func()) {
	data := check(os.MkdirTemp("", "example"))
	ctx, cancel := context.WithCancel(context.Background())
	logs, logWriter := io.Pipe()
	go func() {
		args := []string{"--ssh", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data", data, "--drain", "0s"}
		logWriter.CloseWithError(server.New(snakes.Game()).Run(ctx, args, io.Discard, logWriter))
	}()
	for word := ""; url == ""; {
		check(fmt.Fscan(logs, &word))
		if address, found := strings.CutPrefix(word, "http="); found {
			url = "ws://" + address + "/ws"
		}
	}
	var drained sync.WaitGroup
	drained.Go(func() { check(io.Copy(io.Discard, logs)) })
	return url, func() {
		cancel()
		drained.Wait()
		os.RemoveAll(data)
	}
}
