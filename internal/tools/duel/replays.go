package duel

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

// lossesListed keeps a bot's lost rounds to one line.
const lossesListed = 8

// replayFile pads the number, so that the files sort in order.
func (d *duel) replayFile(number int) string {
	return filepath.Join(d.Replays, fmt.Sprintf("round-%0*d%s", len(strconv.Itoa(d.total())), number, recording.Extension))
}

func (b *bout) nameOf(s round.Standing) string { return b.sides[s.Seat-1].shown }

func (b *bout) saveReplay() error {
	if b.Replays == "" || b.result == nil {
		return nil
	}
	file, err := recording.FromJournal(b.game, b.round.Journal(), b.result, b.nameOf)
	if err == nil {
		err = os.WriteFile(b.replayFile(b.number), file, 0o644)
	}
	if err != nil {
		return fmt.Errorf("save the replay of round %d: %w", b.number, err)
	}
	return nil
}

// describeReplays leads to the rounds that each bot lost.
func (d *duel) describeReplays(r *report) string {
	var out strings.Builder
	example := 0
	for _, p := range r.Players {
		slices.Sort(p.lost)
		if len(p.lost) == 0 {
			continue
		}
		if example == 0 {
			example = p.lost[0]
		}
		listed := strings.Trim(fmt.Sprint(p.lost[:min(len(p.lost), lossesListed)]), "[]")
		if len(p.lost) > lossesListed {
			listed += " …"
		}
		fmt.Fprintf(&out, "Rounds that %s lost: %s\n", p.Name, listed)
	}
	if example == 0 {
		return "The replays are in " + d.Replays + ".\n"
	}
	return fmt.Sprintf("\n%sTo watch one: %s replay %s\n", &out, os.Args[0], d.replayFile(example))
}
