// Command tankbot plays tanks through the Go client.
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"flag"
	"image"
	"log"
	"os"
	"strings"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/protocol"
)

const tile, shellSpeed, fire = 512, 232, 1

func main() {
	url, join := flag.String("url", cmp.Or(os.Getenv("HOVERSHELL_URL"), "ws://localhost:8080/ws"), "the server"), &protocol.Join{Game: "tanks", Bot: true, NewToken: rand.Text()}
	flag.StringVar(&join.Name, "name", "rusty", "the name of a new account")
	flag.StringVar(&join.Token, "token", "", "the token of an old account")
	flag.StringVar(&join.Room, "room", "", "a room; none means the bot ladder")
	flag.StringVar(&join.Tournament, "tournament", "", "a tournament to enter, in place of a room")
	flag.Parse()
	log.Printf("to be the same account next time, use -token %s", cmp.Or(join.Token, join.NewToken))
	log.Fatal(play(context.Background(), *url, join))
}

func play(ctx context.Context, url string, join *protocol.Join) error {
	c, err := client.Dial(ctx, url, client.Options{Encoding: protocol.Protobuf})
	if err != nil {
		return err
	}
	defer c.Close()
	joined, err := c.Join(ctx, join)
	if err != nil {
		return err
	}
	log.Printf("playing as %s at %s", joined.Name, joined.InviteUrl)
	handlers := client.Handlers{State: func(s *protocol.State) error { return c.SendInput(decide(s, joined.Seat)) }}
	handlers.Joined = func(next *protocol.Joined) error { joined = next; return nil }
	return c.Run(ctx, handlers.Dispatch)
}

// decide drives at the nearest enemy, and weaves once it is close.
func decide(state *protocol.State, seat uint32) *protocol.Input {
	var me *protocol.Entity
	enemies := map[image.Point]*protocol.Entity{}
	for _, e := range state.Entities {
		if e.Kind == "tank" && e.Seat == seat {
			me = e
		} else if e.Kind == "tank" && (len(state.TeamPoints) != 2 || e.Seat%2 != seat%2) { // teams are odd seats against even
			enemies[corner(e)] = e
		}
	}
	enemy, step, steps := nearest(state.Terrain, me, enemies)
	if enemy == nil {
		return &protocol.Input{Tick: state.Tick}
	}
	dx, dy := enemy.X-me.X, enemy.Y-me.Y
	lead := max(dx, -dx, dy, -dy) / shellSpeed / 2 // half the shell's time in flight
	input := &protocol.Input{Tick: state.Tick, AimX: dx + enemy.Vx*lead, AimY: dy + enemy.Vy*lead, Buttons: fire}
	input.MoveX, input.MoveY = int32(step.X*tile)-me.X, int32(step.Y*tile)-me.Y
	if i := strings.IndexAny(around(state.Terrain, step), "123"); i >= 0 { // shoot cover away
		input.AimX, input.AimY = input.MoveX+int32(i%2*tile-tile/2), input.MoveY+int32(i/2*tile-tile/2)
	} else if way := int32(state.Tick/30%3) - 1; steps < 6 && way != 0 {
		input.MoveX, input.MoveY = -dy*way, dx*way
	}
	return input
}

// nearest searches breadth first for an enemy, and gives the first step and the length of the way.
func nearest(t *protocol.Terrain, me *protocol.Entity, enemies map[image.Point]*protocol.Entity) (*protocol.Entity, image.Point, int) {
	first, steps := map[image.Point]image.Point{}, map[image.Point]int{corner(me): 1}
	for queue := []image.Point{corner(me)}; me != nil && len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if enemy := enemies[at]; enemy != nil {
			return enemy, cmp.Or(first[at], at), steps[at]
		}
		for _, next := range []image.Point{{at.X + 1, at.Y}, {at.X - 1, at.Y}, {at.X, at.Y + 1}, {at.X, at.Y - 1}} {
			if next.In(image.Rect(1, 1, int(t.Columns), int(t.Rows))) && steps[next] == 0 && !strings.Contains(around(t, next), "#") {
				first[next], steps[next] = cmp.Or(first[at], next), steps[at]+1
				queue = append(queue, next)
			}
		}
	}
	return nil, image.Point{}, 0
}

// A tank is wider than a tile, so paths run between the corners where four tiles meet.
func corner(e *protocol.Entity) image.Point {
	return image.Pt(int(e.GetX()+256), int(e.GetY()+256)).Div(tile)
}

func around(t *protocol.Terrain, p image.Point) string {
	return t.Tiles[(p.Y-1)*int(t.Columns)+p.X-1:][:2] + t.Tiles[p.Y*int(t.Columns)+p.X-1:][:2]
}
