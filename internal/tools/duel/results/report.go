package results

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
)

// A Report adds up the rounds. Its JSON has no real times, so that two runs can be compared.
type Report struct {
	Game    string            `json:"game"`
	Mode    string            `json:"mode"`
	Options map[string]string `json:"options,omitempty"`
	Seed    uint64            `json:"seed"`
	Rounds  int               `json:"rounds"`
	Draws   int               `json:"draws"`
	Players []*Player         `json:"players"`
	Matches []Match           `json:"matches"`
	Plan    Plan              `json:"-"`
}

// A Player is an entrant's totals.
type Player struct {
	Name string `json:"name"`
	// Place counts from 1, and is shared by equal scores.
	Place    int `json:"place"`
	Rounds   int `json:"rounds"`
	Wins     int `json:"wins"`
	Draws    int `json:"draws"`
	Losses   int `json:"losses"`
	Forfeits int `json:"forfeits"`
	Points   int `json:"points"`
	Kills    int `json:"kills"`
	Deaths   int `json:"deaths"`
	// Score is the share of the rounds that were won, with a draw as half.
	Score    float64    `json:"score"`
	Interval [2]float64 `json:"interval"`
	// Beat has the wins over each player, in their order.
	Beat      []int `json:"beat"`
	LateTicks int   `json:"late_ticks"`
}

// NewReport takes the matches in any order. Their replays are in the folder.
func NewReport(plan Plan, matches []Match, folder string) *Report {
	r := &Report{Game: plan.Game, Mode: plan.Mode, Options: plan.Options, Seed: plan.Seed, Rounds: len(matches), Plan: plan}
	r.Matches = append([]Match{}, matches...)
	slices.SortFunc(r.Matches, func(a, b Match) int { return cmp.Compare(a.Round, b.Round) })
	for _, e := range plan.Entrants {
		r.Players = append(r.Players, &Player{Name: e.Name, Beat: make([]int, len(plan.Entrants))})
	}
	for i, m := range r.Matches {
		if m.drawn() {
			r.Draws++
		}
		if m.Replay != "" {
			r.Matches[i].Replay = filepath.Join(folder, m.Replay)
		}
	}
	for _, p := range r.Players {
		r.addUp(p)
	}
	for _, p := range r.Players {
		p.Place = 1 + count(r.Players, func(rival *Player) bool { return rival.Score > p.Score })
	}
	return r
}

func (r *Report) addUp(p *Player) {
	var clusters []cluster
	// A pair plays each seed twice running, so a rival's open cluster takes the next round.
	open := map[string]int{}
	for _, m := range r.Matches {
		seat := slices.Index(m.Players[:], p.Name)
		if seat < 0 {
			continue
		}
		rival, won := m.Players[1-seat], 0.0
		switch {
		case m.Winner == p.Name:
			p.Wins, won = p.Wins+1, 1
			p.Beat[r.Plan.index(rival)]++
		case m.drawn():
			p.Draws, won = p.Draws+1, 0.5
		default:
			p.Losses++
		}
		if m.Forfeits[seat] != "" {
			p.Forfeits++
		}
		p.Rounds, p.LateTicks = p.Rounds+1, p.LateTicks+m.LateTicks[seat]
		p.Points, p.Kills, p.Deaths = p.Points+m.Score[seat], p.Kills+m.Kills[seat], p.Deaths+m.Deaths[seat]

		seed := (m.Round - 1) / Pairs(len(r.Players)) / 2
		i, found := open[rival]
		if !found || clusters[i].seed != seed {
			i, open[rival] = len(clusters), len(clusters)
			clusters = append(clusters, cluster{seed: seed})
		}
		clusters[i].rounds++
		clusters[i].won += won
	}
	share, low, high := interval(clusters)
	p.Score, p.Interval = fourPlaces(share), [2]float64{fourPlaces(low), fourPlaces(high)}
}

// Ranked returns the players, best first.
func (r *Report) Ranked() []*Player {
	return slices.SortedStableFunc(slices.Values(r.Players), func(a, b *Player) int { return cmp.Compare(a.Place, b.Place) })
}

func count[T any](all []T, counts func(T) bool) (n int) {
	for _, each := range all {
		if counts(each) {
			n++
		}
	}
	return n
}

func fourPlaces(x float64) float64 { return math.Round(x*1e4) / 1e4 }
