package gallery

import (
	"fmt"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/hovershell/hovershell/internal/tools/duel/results"
)

// pageSize bounds the files that one request reads.
const pageSize = 200

// ofADuel matches the names that a duel gives its replays.
var ofADuel = regexp.MustCompile(`^round-\d+\.replay$`)

var tablePage = sync.OnceValue(func() *template.Template {
	percent := func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
	return template.Must(template.New("table.html").Funcs(template.FuncMap{"percent": percent}).ParseFS(embedded, "web/table.html"))
})

// A page is what the template shows.
type page struct {
	Title, Problem string
	// Report is nil for replays that are of no duel. Player is the one whose rounds are listed, if any.
	Report *results.Report
	Player string
	Rounds []listed
	// Next is the address of the rounds that follow.
	Next string
}

// A listed is a round.
type listed struct {
	Label, Map string
	Players    []seat
	// ID is empty if there is no replay, and Problem says why one cannot be played.
	ID, Problem string
}

type seat struct {
	Name, Forfeit string
	Points        int
	Won           bool
}

func (f folder) serveTable(w http.ResponseWriter, r *http.Request) {
	p, err := f.page(r.URL.Query())
	if err != nil {
		render(w, http.StatusInternalServerError, page{Title: f.title(), Problem: err.Error()})
		return
	}
	render(w, http.StatusOK, p)
}

// page lists the log's rounds, and then any other replays but those that an earlier duel left.
func (f folder) page(query url.Values) (p page, err error) {
	p = page{Title: f.title(), Player: query.Get("player")}
	if p.Report, err = f.report(); err != nil {
		return p, err
	}
	others, err := f.files()
	if err != nil {
		return p, err
	}
	var matches []results.Match
	if p.Report != nil {
		logged := map[string]bool{}
		for _, m := range p.Report.Matches {
			logged[m.Replay] = true
			if p.Player == "" || slices.Contains(m.Players[:], p.Player) {
				matches = append(matches, m)
			}
		}
		others = slices.DeleteFunc(others, func(name string) bool { return logged[name] || ofADuel.MatchString(name) || p.Player != "" })
	}

	from, _ := strconv.Atoi(query.Get("from")) // anything else is the start
	total := len(matches) + len(others)
	from = min(max(from, 0), total)
	for i := from; i < min(from+pageSize, total); i++ {
		if i < len(matches) {
			p.Rounds = append(p.Rounds, listMatch(matches[i]))
		} else {
			p.Rounds = append(p.Rounds, f.listFile(others[i-len(matches)]))
		}
	}
	if from+pageSize < total {
		query.Set("from", strconv.Itoa(from+pageSize))
		p.Next = "?" + query.Encode() + "#rounds"
	}
	return p, nil
}

func listMatch(m results.Match) listed {
	round := listed{Label: strconv.Itoa(m.Round), Map: m.Map}
	if m.Replay != "" {
		round.ID = idOf(m.Replay)
	}
	for i, name := range m.Players {
		round.Players = append(round.Players, seat{name, m.Forfeits[i], m.Score[i], name == m.Winner})
	}
	return round
}

func (f folder) listFile(name string) listed {
	r, err := f.read(name)
	if err != nil {
		return listed{Label: name, Problem: err.Error()}
	}
	round := listed{Label: name, Map: r.Map, ID: idOf(name)}
	for _, p := range r.Players {
		if p.Place > 0 {
			round.Players = append(round.Players, seat{Name: p.Name, Points: p.Points, Won: p.Won})
		}
	}
	return round
}

func render(w http.ResponseWriter, status int, p page) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-cache")
	w.WriteHeader(status)
	_ = tablePage().Execute(w, p) // it fails only if the client has gone
}

func (f folder) serveCSV(w http.ResponseWriter, r *http.Request) {
	report, _ := f.report() // the page says what is wrong with it
	if report == nil {
		http.NotFound(w, r)
		return
	}
	write := report.MatchesCSV
	if r.URL.Path == "/table.csv" {
		write = report.TableCSV
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	_, _ = io.WriteString(w, write())
}
