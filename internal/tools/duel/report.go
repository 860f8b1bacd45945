package duel

import (
	"maps"
	"math"
	"sync"
	"time"
)

// A report adds up the rounds, in whatever order they end. Its JSON has no real
// times, so that two runs can be compared.
type report struct {
	Game    string            `json:"game"`
	Mode    string            `json:"mode"`
	Options map[string]string `json:"options,omitempty"`
	Seed    uint64            `json:"seed"`
	Rounds  int               `json:"rounds"`
	Draws   int               `json:"draws"`
	Players []*player         `json:"players"`

	mu           sync.Mutex
	played, took time.Duration
}

type player struct {
	Name     string `json:"name"`
	Rounds   int    `json:"rounds"`
	Wins     int    `json:"wins"`
	Draws    int    `json:"draws"`
	Losses   int    `json:"losses"`
	Forfeits int    `json:"forfeits"`
	Points   int    `json:"points"`
	Kills    int    `json:"kills"`
	Deaths   int    `json:"deaths"`
	// Score is the share of the rounds that were won, with a draw as half.
	Score    float64    `json:"score"`
	Interval [2]float64 `json:"interval"`
	// Beat has the wins over each player, in their order.
	Beat      []int `json:"beat"`
	LateTicks int   `json:"late_ticks"`
	// lost has the numbers of the rounds that it lost in play.
	lost []int
}

func (d *duel) newReport(entrants []*entrant) *report {
	r := &report{Game: d.game.Name, Mode: d.room.Mode, Options: maps.Collect(d.room.Extra.All()), Seed: d.Seed}
	for _, e := range entrants {
		r.Players = append(r.Players, &player{Name: e.name, Beat: make([]int, len(entrants))})
	}
	return r
}

func (r *report) add(b *bout) {
	r.mu.Lock()
	defer r.mu.Unlock()
	drawn := b.winner() == nil && !b.forfeited()
	r.Rounds++
	if drawn {
		r.Draws++
	}
	r.played += time.Duration(b.round.Journal().Ticks) * b.tickTime()
	for _, s := range b.sides {
		p, standing := r.Players[s.index], b.standing(s)
		p.Rounds++
		switch {
		case standing.Won:
			p.Wins++
			p.Beat[b.rival(s).index]++
		case drawn:
			p.Draws++
		default:
			p.Losses++
			if b.result != nil {
				p.lost = append(p.lost, b.number)
			}
		}
		if s.forfeit != "" {
			p.Forfeits++
		}
		p.Points, p.Kills, p.Deaths = p.Points+standing.Points, p.Kills+standing.Kills, p.Deaths+standing.Deaths
		p.LateTicks += s.lateTicks
	}
}

func (r *report) finish(took time.Duration) {
	r.took = took
	for _, p := range r.Players {
		p.Interval = [2]float64{0, 1}
		if p.Rounds > 0 {
			share := (float64(p.Wins) + float64(p.Draws)/2) / float64(p.Rounds)
			low, high := wilson(share, p.Rounds)
			p.Score, p.Interval = fourPlaces(share), [2]float64{fourPlaces(low), fourPlaces(high)}
		}
	}
}

func fourPlaces(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// wilson gives the 95% interval of a share, by a formula that holds near 0 and 1 too.
func wilson(share float64, rounds int) (low, high float64) {
	const z = 1.959964
	n := float64(rounds)
	middle, reach := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return max(0, (middle-reach)/(1+z*z/n)), min(1, (middle+reach)/(1+z*z/n))
}
