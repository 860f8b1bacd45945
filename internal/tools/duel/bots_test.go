package duel_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
)

// TestMain lets the test binary be the commands that the tests name.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "bot":
		fmt.Println(beBot(os.Args[2]))
	case len(os.Args) > 2 && os.Args[1] == "duel":
		server.New(games()...).Main()
	default:
		os.Exit(m.Run())
	}
}

// bot returns the command of a bot with a habit.
func bot(habit string) string {
	return fmt.Sprintf("GORACE=atexit_sleep_ms=0 %q bot %s", os.Args[0], habit)
}

// faultyTick is when the bots that break do so.
const faultyTick = 20

func beBot(habit string) error {
	ctx, options := context.Background(), client.Options{Encoding: protocol.Protobuf}
	if n, err := strconv.Atoi(os.Getenv("ENCODING")); err == nil {
		options.Encoding = protocol.Encoding(n)
	}
	c, err := client.Dial(ctx, os.Getenv("HOVERSHELL_URL"), options)
	if err != nil {
		return err
	}
	switch habit {
	case "shy":
		time.Sleep(time.Hour)
	case "lost":
		_, err = c.Join(ctx, &protocol.Join{Game: "chess"})
		return err
	case "unnamed":
		_, err = c.Join(ctx, &protocol.Join{Name: "x"})
		return err
	case "muddled":
		return muddle(ctx, c)
	}
	joined, err := c.Join(ctx, &protocol.Join{Name: "rusty", Bot: true})
	if err != nil {
		return err
	}
	if habit == "deaf" {
		time.Sleep(time.Hour)
	}
	handlers := client.Handlers{State: func(state *protocol.State) error { return react(c, habit, state, joined.Seat) }}
	return c.Run(ctx, handlers.Dispatch)
}

func react(c *client.Client, habit string, state *protocol.State, seat uint32) error {
	input := hunt(state, seat)
	switch faulty := state.Tick >= faultyTick; {
	case habit == "crash" && faulty:
		fmt.Fprintln(os.Stderr, "out of \x1b[31mcheese")
		os.Exit(3)
	case habit == "hang" && faulty:
		time.Sleep(time.Hour)
	case habit == "leave" && faulty:
		return c.SendLeave(&protocol.Leave{})
	case habit == "stumble" && state.Tick == faultyTick:
		time.Sleep(100 * time.Millisecond) // three ticks
	case habit == "released":
		input.Tick = 0
	case habit == "mute", habit == "stall" && faulty:
		return nil
	case habit == "echo":
		_ = json.NewEncoder(os.Stdout).Encode(state)
	}
	if q := state.Question; q != nil {
		return c.SendAnswer(&protocol.Answer{Question: q.Id, Choice: parlour.Score})
	}
	return c.SendInput(input)
}

// hunt fires at the other tank, and circles it.
func hunt(state *protocol.State, seat uint32) *protocol.Input {
	input := &protocol.Input{Tick: state.Tick, Buttons: 1}
	for _, score := range state.Scores {
		if score.Seat == seat {
			input.AimX, input.AimY = input.AimX-score.X, input.AimY-score.Y
		} else {
			input.AimX, input.AimY = input.AimX+score.X, input.AimY+score.Y
		}
	}
	way := int32(state.Tick/20%3) - 1
	input.MoveX, input.MoveY = input.AimX-way*input.AimY, input.AimY+way*input.AimX
	return input
}

// muddle prints the answers to requests that are out of place.
func muddle(ctx context.Context, c *client.Client) error {
	for _, send := range []func() error{
		func() error { return c.SendReady(&protocol.Ready{}) },
		func() error { return c.Send(protocol.ActionBye, &protocol.Bye{}) },
		func() error { return c.SendHello(&protocol.Hello{Name: "rusty", Token: "mine"}) },
		func() error { _, _ = c.Join(ctx, &protocol.Join{}); return c.SendListRooms(&protocol.ListRooms{}) },
		func() error { return c.SendAnswer(&protocol.Answer{Question: 7}) },
	} {
		if err := send(); err != nil {
			return err
		}
		welcome, err := client.Await[*protocol.Welcome](ctx, c)
		fmt.Println("answer:", welcome.GetToken(), err)
	}
	for _, action := range []protocol.Action{protocol.ActionHello, protocol.ActionReady, protocol.ActionRename} {
		answer, err := c.Ask(ctx, action, nil, nil)
		fmt.Printf("asked %s: %T %v\n", action.Name, answer, err)
	}
	return nil
}
