package duel

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
)

// lossesListed keeps a bot's lost rounds to one line.
const lossesListed = 8

func (b *bout) nameOf(s round.Standing) string { return b.sides[s.Seat-1].shown }

// saveReplay returns the file's name, if there is one. Its number is padded, so that the files sort in order.
func (b *bout) saveReplay() (name string, err error) {
	if b.Replays == "" || b.result == nil {
		return "", nil
	}
	name = fmt.Sprintf("round-%0*d%s", len(strconv.Itoa(b.plan.Total())), b.number, recording.Extension)
	file, err := recording.FromJournal(b.game, b.round.Journal(), b.result, b.nameOf)
	if err == nil {
		err = os.WriteFile(filepath.Join(b.Replays, name), file, 0o644)
	}
	if err != nil {
		return "", fmt.Errorf("save the replay of round %d: %w", b.number, err)
	}
	return name, nil
}

// describeReplays leads to the page, and a bot's author to the rounds that it lost.
func (d *duel) describeReplays(r *results.Report) string {
	if !slices.ContainsFunc(r.Matches, func(m results.Match) bool { return m.Replay != "" }) {
		return ""
	}
	page := fmt.Sprintf("To see the table and the replays in a browser: %s replay %s --web\n", os.Args[0], quoted(d.Replays))
	if d.plan.Contest {
		return "\n" + page
	}
	var out strings.Builder
	example := ""
	for _, p := range r.Players {
		var lost []string
		for _, m := range r.Matches {
			if m.Replay != "" && slices.Contains(m.Players[:], p.Name) && m.Winner != p.Name && (m.Winner != "" || m.Forfeited()) {
				lost, example = append(lost, strconv.Itoa(m.Round)), cmp.Or(example, m.Replay)
			}
		}
		if len(lost) > lossesListed {
			lost = append(lost[:lossesListed], "…")
		}
		if len(lost) > 0 {
			fmt.Fprintf(&out, "Rounds that %s lost: %s\n", p.Name, strings.Join(lost, " "))
		}
	}
	if example != "" {
		fmt.Fprintf(&out, "To watch one: %s replay %s\n", os.Args[0], quoted(example))
	}
	return "\n" + out.String() + page
}

// quoted keeps a path with spaces in one piece, in any shell.
func quoted(path string) string {
	if strings.Contains(path, " ") {
		return `"` + path + `"`
	}
	return path
}
