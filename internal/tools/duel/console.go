package duel

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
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
	estimate    estimate
	explained   map[*entrant]int
}

func (d *duel) newConsole(out io.Writer) *console {
	file, isFile := out.(*os.File)
	c := &console{
		out: out, terminal: isFile && term.IsTerminal(file.Fd()), began: time.Now(),
		done: d.resumed, total: d.plan.Total(), estimate: estimate{jobs: d.Jobs}, explained: map[*entrant]int{},
	}
	if d.plan.League() {
		fmt.Fprintln(out, d.introduction())
	}
	c.draw()
	return c
}

// introduction says what a league is about to do.
func (d *duel) introduction() string {
	total := d.plan.Total()
	size := fmt.Sprintf("%d bots play %s: %d for each pair, %d at a time.\n", len(d.entrants), spec.Count(total, "round"), d.Rounds, d.Jobs)
	switch {
	case !d.plan.Contest:
		return size + "With --entrants FILE, a league can be stopped and resumed."
	case d.log == nil:
		return size + "With --replays DIR, a league can be stopped and resumed."
	case d.resumed == total:
		return fmt.Sprintf("This league is over, so this is its result. To play it again, delete %s.", d.log.Path)
	}
	for _, reason := range slices.Sorted(maps.Keys(d.log.Again)) {
		size += fmt.Sprintf("Playing %s again: %s.\n", spec.Count(d.log.Again[reason], "round"), reason)
	}
	if d.resumed > 0 {
		return size + fmt.Sprintf("Resuming after %s. To start again instead, delete %s.", spec.Count(d.resumed, "round"), d.log.Path)
	}
	return size + "Ctrl-C stops the league, and the same command resumes it."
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
	if left := c.estimate.left(c.total - c.done); left > 0 {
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
func (c *console) ended(b *bout, took time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done++
	// A bot that never answers is soon given up, so its timeouts say nothing of the rounds to come.
	if !slices.ContainsFunc(b.sides[:], func(s *side) bool { return s.timedOut && !s.finished.Load() }) {
		c.estimate.add(took, !b.forfeited())
	}
	if news := c.estimate.news(time.Since(c.began), c.total-c.done); news != "" && b.plan.League() {
		c.println(news)
	}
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
		c.println(summary(b.match()))
	} else if time.Since(c.drawn) > time.Second/20 {
		c.draw()
	}
}

func (c *console) close() { c.erase() }

func summary(m results.Match) string {
	line := fmt.Sprintf("round %d: %s %d, %s %d", m.Round, m.Players[0], m.Score[0], m.Players[1], m.Score[1])
	if m.Map != "" {
		line += ", on " + m.Map
	}
	return line + ": " + cmp.Or(m.Winner, "nobody") + " wins"
}
