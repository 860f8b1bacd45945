package bench

import (
	"errors"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

const (
	maxClients  = 5000
	maxDuration = 10 * time.Minute
	maxRuns     = 25
	maxEdges    = 8
	// maxProcesses is for OpenSSH, where each client has a process and a pseudo-terminal.
	maxProcesses = 1000
)

// Options are the flags of the command.
type Options struct {
	Players    int           `default:"200" placeholder:"N" help:"Players in matches (${default})."`
	Spectators int           `placeholder:"N" help:"Spectators, all of the first room."`
	Idle       int           `placeholder:"N" help:"People who sit in the menu."`
	Chat       float64       `placeholder:"N" help:"Lines of chat a second. The idle terminals then sit in the lobby, and speak in turn."`
	RoomSize   int           `default:"8" placeholder:"N" help:"Players in each room (${default}). Bots fill small rooms."`
	Via        string        `default:"ssh" enum:"ssh,openssh,deltas,protobuf,json,plain" help:"ssh for Go's client, openssh for processes of the ssh on the PATH, deltas for a WebSocket like the page's, or whole states in an encoding: protobuf, json or plain."`
	Columns    int           `default:"80" placeholder:"N" help:"The terminals' width (${default})."`
	Rows       int           `default:"24" placeholder:"N" help:"The terminals' height (${default})."`
	Sprites    bool          `help:"Have the terminals answer as kitty does, so that they get sprites."`
	Keys       float64       `default:"4" placeholder:"N" help:"Key presses a second, for each player (${default})."`
	Time       time.Duration `default:"15s" help:"How long to measure the server, and then the floor."`
	Runs       int           `default:"1" placeholder:"N" help:"Measure this many times, and report the median of each figure (${default})."`
	JSON       bool          `help:"Print JSON instead of a table."`
	Profile    string        `placeholder:"FILE" help:"Also write a CPU profile of the server, taken after the measurement."`
	NATSServer string        `name:"nats-server" placeholder:"PROGRAM" help:"Compare one server with a cluster on this nats-server, in which every player is on another node than their room. Linux only."`
	Edges      int           `default:"1" placeholder:"N" help:"With --nats-server, the nodes that each room's players are spread over (${default})."`
	// BeFloor is how the command starts the floor's process.
	BeFloor bool `hidden:""`
}

var encodings = map[string]protocol.Encoding{"deltas": protocol.Protobuf, "protobuf": protocol.Protobuf, "json": protocol.JSON, "plain": protocol.Plain}

func (o Options) clients() int { return o.Players + o.Spectators + o.Idle }

func (o Options) overSSH() bool { return o.Via == "ssh" || o.Via == "openssh" }

func (o Options) check(game sim.Game) error {
	switch {
	case min(o.Players, o.Spectators, o.Idle) < 0 || o.clients() > maxClients:
		return fmt.Errorf("--players, --spectators and --idle must add up to between 0 and %d", maxClients)
	case o.Via == "openssh" && o.clients() > maxProcesses:
		return fmt.Errorf("--via openssh starts at most %d clients", maxProcesses)
	case o.Runs < 1 || o.Runs > maxRuns:
		return fmt.Errorf("--runs must be from 1 to %d", maxRuns)
	case o.Edges < 1 || o.Edges > maxEdges:
		return fmt.Errorf("--edges must be from 1 to %d", maxEdges)
	case o.NATSServer == "" && o.Edges > 1:
		return errors.New("--edges needs --nats-server")
	case o.Spectators > 0 && o.Players == 0:
		return errors.New("--spectators need --players to watch")
	case o.Chat != 0 && (!o.overSSH() || !(o.Chat >= 0.1 && o.Chat <= float64(min(o.Idle, 100)))):
		return errors.New("--chat must be from 0.1 to 100, and needs an --idle terminal for each line a second")
	case o.RoomSize < 1 || o.RoomSize > game.Seats:
		return fmt.Errorf("--room-size must be from 1 to %d", game.Seats)
	case o.Sprites && !o.overSSH():
		return errors.New("--sprites needs --via ssh or openssh")
	case o.Columns < 80 || o.Rows < 24:
		return errors.New("the terminals must be at least 80 by 24")
	case o.Keys < 0 || o.Keys > 30:
		return errors.New("--keys must be from 0 to 30")
	case o.Time < time.Second || o.Time > maxDuration:
		return fmt.Errorf("--time must be from 1s to %v", maxDuration)
	}
	return nil
}

// A role is what one client does. With no room it stays in the menu.
type role struct {
	name  string
	room  string
	watch bool
}

// role lets the spectators in straight after their room's players, so that a server
// that fills up has both kinds.
func (o Options) role(index int) role {
	r := role{name: fmt.Sprint("pilot", index)}
	switch first := min(o.Players, o.RoomSize); {
	case index < first+o.Spectators:
		r.room, r.watch = "bench-0", index >= first
	case index < o.Players+o.Spectators:
		r.room = fmt.Sprint("bench-", (index-o.Spectators)/o.RoomSize)
	}
	return r
}

func (r role) plays() bool { return r.room != "" && !r.watch }
