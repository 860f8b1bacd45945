package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge"
)

// A Server is a set of games, with their handlers and routes. Add those before
// Main or Run.
type Server struct {
	games    []sim.Game
	handlers []wsbridge.Handler
	routes   map[string]http.Handler
}

// New returns a server for the games. The first is the one that a player gets
// who names none.
func New(games ...sim.Game) *Server {
	return &Server{games: games, routes: map[string]http.Handler{}}
}

// Handle calls handler for each message of a game's own action. Calls for one
// player come one at a time, and calls for different players may overlap. The
// text of an error goes back to the sender, as an Error message.
func (s *Server) Handle(action protocol.Action, handler func(*Call, proto.Message) error) {
	s.handlers = append(s.handlers, wsbridge.Handler{Action: action, Serve: func(ctx context.Context, visit *arcade.Visit, message proto.Message) error {
		return handler(&Call{ctx: ctx, visit: visit}, message)
	}})
}

// Route serves HTTP requests that match an [http.ServeMux] pattern, beside the
// built-in routes. It refuses the banned, and on a private server any request without
// the token of a player who may come in. Its answers have the page's security
// headers, which the handler may change.
func (s *Server) Route(pattern string, handler http.Handler) {
	s.routes[pattern] = handler
}

// PublicRoute is Route for something that anyone may ask for, such as a webhook. No ban
// or --private applies to it, and it gets no headers.
func (s *Server) PublicRoute(pattern string, handler http.Handler) {
	s.routes[pattern] = wsbridge.Unprotected{Handler: handler}
}

// Main runs the command line, until SIGINT or SIGTERM if it serves. On an error
// it prints the cause and exits with status 1.
func (s *Server) Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := runCommandLine(os.Args[1:], &invocation{ctx: ctx, server: s, stdout: os.Stdout, stderr: os.Stderr, ownsProcess: true})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "hovershell:", err)
		os.Exit(1)
	}
}

// Run is Main with the arguments given, and without the exit. A server shuts
// down when ctx ends. The log goes to stderr.
func (s *Server) Run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	return runCommandLine(args, &invocation{ctx: ctx, server: s, stdout: stdout, stderr: stderr})
}
