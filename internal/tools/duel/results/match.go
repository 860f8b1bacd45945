package results

import (
	"path/filepath"
	"strings"

	"github.com/hovershell/hovershell/internal/text/sheet"
)

// A Match is one round. Each of its pairs is in the order of the seats.
type Match struct {
	Round   int       `json:"round"`
	Map     string    `json:"map"`
	Players [2]string `json:"players"`
	Score   [2]int    `json:"score"`
	// Winner is empty in a draw, and if both forfeit.
	Winner string `json:"winner"`
	Kills  [2]int `json:"kills"`
	Deaths [2]int `json:"deaths"`
	// Forfeits has the reasons.
	Forfeits  [2]string `json:"forfeits"`
	LateTicks [2]int    `json:"late_ticks"`
	// Replay is empty if none was saved. In a log, it is the name of a file in the same folder.
	Replay string `json:"replay"`

	// Unstarted says that a forfeit came before the first tick, and TimedOut that a forfeit was for
	// a limit of time. Only the log has them.
	Unstarted bool    `json:"-"`
	TimedOut  [2]bool `json:"-"`
}

// Forfeited reports whether either player did.
func (m Match) Forfeited() bool { return m.Forfeits != [2]string{} }

func (m Match) drawn() bool { return m.Winner == "" && !m.Forfeited() }

// fits reports whether a match that was read from a file can be counted.
func (m Match) fits(p Plan) bool {
	first, second := m.Players[0], m.Players[1]
	return 1 <= m.Round && m.Round <= p.Total() && p.index(first) >= 0 && p.index(second) >= 0 && first != second &&
		(m.Winner == "" || m.Winner == first || m.Winner == second) && (m.Replay == "" || m.Replay == filepath.Base(m.Replay))
}

// MatchesCSV has a row for each round.
func (r *Report) MatchesCSV() string {
	var rows [][]any
	for _, m := range r.Matches {
		rows = append(rows, []any{m.Round, m.Map, m.Players[0], m.Players[1], m.Score[0], m.Score[1], m.Winner, m.Forfeits[0], m.Forfeits[1], m.Replay})
	}
	return sheet.CSV(strings.Fields("round map player_1 player_2 score_1 score_2 winner forfeit_1 forfeit_2 replay"), rows)
}
