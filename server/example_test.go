package server_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
)

// A whole program: one game, and a page of its own.
func ExampleServer_Main() {
	s := server.New(snakes.Game())
	s.Route("GET /rules", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "First to ten apples.")
	}))
	s.Main()
}

// Run serves until its context ends, which here it already has.
func ExampleServer_Run() {
	data, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(data)
	ctx, stop := context.WithCancel(context.Background())
	stop()

	err := server.New(snakes.Game()).Run(ctx, []string{
		"--ssh", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data", data,
		"--name", "The Pit", "--public-ssh", "play.example.com", "--public-url", "https://play.example.com",
	}, os.Stdout, io.Discard)
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// The Pit is ready.
	//
	//   In a terminal:  ssh play.example.com
	//   In a browser:   https://play.example.com/
}
