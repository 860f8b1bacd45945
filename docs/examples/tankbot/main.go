// Command tankbot plays tanks through the Go client.
package main

import (
	"context"
	"flag"
	"image"
	"log"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/protocol"
)

const tile, shellSpeed, fire = 512, 232, 1

func main() {
	url, join := flag.String("url", "ws://localhost:8080/ws", "the server"), &protocol.Join{Game: "tanks", Bot: true}
	flag.StringVar(&join.Name, "name", "rusty", "the name of a new account")
	flag.StringVar(&join.Token, "token", "", "the token of an old account")
	flag.StringVar(&join.Room, "room", "", "a room; none means quick match")
	flag.Parse()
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
	log.Printf("invite others with: %s\nplay as %s again with: -token %s", joined.InviteUrl, joined.Name, joined.Token)
	handlers := client.Handlers{State: func(state *protocol.State) error { return c.SendInput(decide(state, joined.Seat)) }}
	return c.Run(ctx, handlers.Dispatch)
}

// decide drives at the nearest enemy, and circles it once it is close.
func decide(state *protocol.State, seat uint32) *protocol.Input {
	team := map[uint32]uint32{}
	for _, score := range state.Scores {
		team[score.Seat] = score.Team
	}
	var me *protocol.Entity
	enemies := map[image.Point]*protocol.Entity{}
	for _, e := range state.Entities {
		if e.Kind == "tank" && e.Seat == seat {
			me = e
		} else if e.Kind == "tank" && (team[seat] == 0 || team[seat] != team[e.Seat]) {
			enemies[tileOf(e)] = e
		}
	}
	enemy, step, steps := nearest(state.Terrain, me, enemies)
	if enemy == nil {
		return &protocol.Input{}
	}
	dx, dy := enemy.X-me.X, enemy.Y-me.Y
	lead := max(dx, -dx, dy, -dy) / shellSpeed / 2 // half the shell's time in flight
	input := &protocol.Input{AimX: dx + enemy.Vx*lead, AimY: dy + enemy.Vy*lead, Buttons: fire}
	input.MoveX, input.MoveY = int32(step.X*tile+tile/2)-me.X, int32(step.Y*tile+tile/2)-me.Y
	if way := int32(state.Tick/40%2*2) - 1; steps < 6 {
		input.MoveX, input.MoveY = -dy*way, dx*way
	}
	return input
}

// nearest searches breadth first, and returns an enemy, the first tile on the
// way to it and the length of the way. It goes through cover, which shells clear.
func nearest(t *protocol.Terrain, me *protocol.Entity, enemies map[image.Point]*protocol.Entity) (*protocol.Entity, image.Point, int) {
	arena := image.Rect(0, 0, int(t.GetColumns()), int(t.GetRows()))
	first, steps := map[image.Point]image.Point{}, map[image.Point]int{tileOf(me): 1}
	for queue := []image.Point{tileOf(me)}; me != nil && len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if enemy := enemies[at]; enemy != nil {
			return enemy, first[at], steps[at]
		}
		for _, next := range []image.Point{{at.X + 1, at.Y}, {at.X - 1, at.Y}, {at.X, at.Y + 1}, {at.X, at.Y - 1}} {
			if next.In(arena) && steps[next] == 0 && t.Tiles[next.Y*arena.Dx()+next.X] != '#' {
				if first[next], steps[next] = first[at], steps[at]+1; steps[at] == 1 {
					first[next] = next
				}
				queue = append(queue, next)
			}
		}
	}
	return nil, image.Point{}, 0
}

func tileOf(e *protocol.Entity) image.Point { return image.Pt(int(e.GetX()/tile), int(e.GetY()/tile)) }
