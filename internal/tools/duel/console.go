package duel

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

const (
	barWidth = 30
	// maxExplained is how many of a bot's forfeits are told of, without --verbose.
	maxExplained = 3
)

// A console prints lines, above a progress bar if it is a terminal.
type console struct {
	mu          sync.Mutex
	out         io.Writer
	terminal    bool
	began       time.Time
	drawn       time.Time
	done, total int
	explained   map[*entrant]int
}

func newConsole(out io.Writer, total int) *console {
	file, isFile := out.(*os.File)
	c := &console{out: out, terminal: isFile && term.IsTerminal(file.Fd()), began: time.Now(), total: total, explained: map[*entrant]int{}}
	c.draw()
	return c
}

func (c *console) erase() {
	if c.terminal {
		fmt.Fprint(c.out, "\r"+ansi.EraseLineRight)
	}
}

func (c *console) draw() {
	c.erase()
	if !c.terminal {
		return
	}
	filled := barWidth * c.done / c.total
	fmt.Fprintf(c.out, "[%s%s] %d/%d", strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), c.done, c.total)
	c.drawn = time.Now()
	if c.done > 0 {
		left := time.Since(c.began) / time.Duration(c.done) * time.Duration(c.total-c.done)
		fmt.Fprintf(c.out, ", %v left", left.Round(time.Second))
	}
}

func (c *console) print(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.println(line)
}

func (c *console) println(line string) {
	c.erase()
	fmt.Fprintln(c.out, line)
	c.draw()
}

// ended counts a round, and explains its forfeits.
func (c *console) ended(b *bout) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done++
	for _, s := range b.sides {
		if s.forfeit == "" {
			continue
		}
		c.explained[s.entrant]++
		if b.Verbose || c.explained[s.entrant] <= maxExplained {
			explanation := fmt.Sprintf("round %d: %s forfeits: %s\n%s", b.number, s.name, s.forfeit, s.detail)
			c.println(strings.ReplaceAll(strings.TrimSpace(explanation), "\n", "\n    "))
		}
	}
	if b.Verbose {
		c.println(b.summary())
	} else if time.Since(c.drawn) > time.Second/20 {
		c.draw()
	}
}

func (c *console) close() { c.erase() }

func (b *bout) summary() string {
	first, second := b.standing(b.sides[0]), b.standing(b.sides[1])
	line := fmt.Sprintf("round %d: %s %d, %s %d", b.number, b.sides[0].name, first.Points, b.sides[1].name, second.Points)
	if arena := b.round.Setup().Map.Name; arena != "" {
		line += ", on " + arena
	}
	if winner := b.winner(); winner != nil {
		return line + ": " + winner.name + " wins"
	}
	return line + ": nobody wins"
}
