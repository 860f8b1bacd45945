package wsbridge

import (
	"fmt"
	"image"
	"maps"
	"os"
	"regexp"
	"testing"

	"github.com/hovershell/hovershell/protocol"
)

const appleColor = "#ff1f4f"

// readSnakes reads a state as docs/snakes.md says to, for a snake that is alone.
func readSnakes(state *protocol.State) (head, apple image.Point, body map[image.Point]bool, colors map[string]bool) {
	body, colors = map[image.Point]bool{}, map[string]bool{}
	for _, pixel := range state.Board {
		at := image.Pt(int(pixel.X), int(pixel.Y))
		colors[pixel.Color] = true
		if pixel.Color == appleColor {
			apple = at
		} else if pixel.Seat == state.Scores[0].Seat {
			body[at] = true
		}
	}
	return image.Pt(int(state.Scores[0].X), int(state.Scores[0].Y)), apple, body, colors
}

func TestASnakesBotCanBeWrittenFromTheManual(t *testing.T) {
	page, err := os.ReadFile("../docs/snakes.md")
	must(t, err)
	onFakeClock(t, setup{}, func(f *fixture) {
		t := f.t
		sample, err := f.table.Decode(regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(page)[1])
		must(t, err)
		_, _, _, sampleColors := readSnakes(sample.Message.(*protocol.State))

		bot, _ := f.join(`"game":"snakes","room":"den","bots":"off","seats":1`)
		state := awaitWhere(bot, func(s *protocol.State) bool { return s.Phase == "playing" })
		if _, _, _, colors := readSnakes(state); !maps.Equal(colors, sampleColors) {
			t.Errorf("a state has the colours %v, and the sample %v", colors, sampleColors)
		}
		var heads []image.Point
		for ; state.Phase == "playing"; state = await[*protocol.State](bot) {
			head, apple, body, _ := readSnakes(state)
			if len(heads) == 0 || heads[len(heads)-1] != head {
				heads = append(heads, head)
			}
			if tail := len(heads) - 4 - int(state.Scores[0].Points); tail >= 0 {
				kept := map[image.Point]bool{}
				for _, at := range heads[tail:] {
					kept[at] = true
				}
				if !maps.Equal(kept, body) {
					t.Fatalf("the body is %v, and the last heads were %v", body, heads[tail:])
				}
			}
			way := apple.Sub(head)
			if heading := head.Sub(heads[max(0, len(heads)-2)]); way.X*heading.X+way.Y*heading.Y < 0 {
				way = image.Pt(heading.Y, heading.X) // a snake cannot reverse
				if !head.Add(way).In(image.Rect(0, 0, 40, 40)) {
					way = way.Mul(-1)
				}
			}
			bot.send("SnakesInput", fmt.Sprintf(`"move_x":%d,"move_y":%d`, way.X, way.Y))
		}
		if points := state.Scores[0].Points; points != 10 {
			t.Errorf("the bot ate %d apples", points)
		}
	})
}
