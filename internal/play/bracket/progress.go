package bracket

import "slices"

// GoOn is the most who win a match: the better half of a heat, or one.
func (t *Tournament) GoOn(match int) int {
	if match == len(t.Matches)-1 {
		return 1
	}
	return t.Seats / 2
}

// Drawn reports whether all the players of a match are known.
func (t *Tournament) Drawn(match int) bool {
	return !slices.ContainsFunc(t.Feeders(match), func(feeder int) bool { return t.Matches[feeder].Decision == "" })
}

// Due returns the matches that can be played now. Nobody is in two of them.
func (t *Tournament) Due() (due []int) {
	if t.State != Running {
		return nil
	}
	var engaged [MaxEntrants + 1]bool
	for i, m := range t.Matches {
		if m.Decision != "" {
			continue
		}
		free := t.Drawn(i)
		for _, p := range m.Players {
			free, engaged[p.Seed] = free && !engaged[p.Seed], true
		}
		if free {
			due = append(due, i)
		}
	}
	return due
}

// Lineup returns the seeds who play the next round of a match, if it needs one.
func (t *Tournament) Lineup(match int) []int {
	if m := &t.Matches[match]; t.State == Running && m.Decision == "" && t.Drawn(match) {
		return m.lineup(t.BestOf, t.GoOn(match))
	}
	return nil
}

// Record counts a round of a match that needs one, from each seed's place in it.
// Whoever has no place comes last.
func (t *Tournament) Record(match int, places map[int]int) {
	m, lineup := &t.Matches[match], t.Lineup(match)
	for _, seed := range lineup {
		score := &m.Player(seed).Score
		if m.Rounds == t.BestOf {
			score = &m.Player(seed).TieBreak
		}
		for _, rival := range lineup {
			if places[seed] != 0 && (places[rival] == 0 || places[seed] < places[rival]) {
				*score++
			}
		}
	}
	m.Rounds++
	t.settle()
}

// Forfeit puts those who did not come out of undecided matches. It takes their seeds by match.
func (t *Tournament) Forfeit(absent map[int][]int) {
	var seeds []int
	for match, late := range absent {
		for _, seed := range late {
			t.Matches[match].Player(seed).Out = true
		}
		seeds = append(seeds, late...)
	}
	t.settle()
	if t.Format != League {
		return
	}
	missed := t.missed()
	t.overturn(slices.DeleteFunc(seeds, func(seed int) bool { return 2*missed[seed] <= len(t.Entrants)-1 })...)
}

// Drop forfeits all that a seed has yet to play. In a league, they then forfeit what they have played too.
func (t *Tournament) Drop(seed int) {
	missed := t.missed()[seed]
	t.Entrant(seed).Dropped = true
	t.settle()
	if t.Format == League && t.missed()[seed] > missed {
		t.overturn(seed)
	}
}

// missed counts the matches that each seed has forfeited.
func (t *Tournament) missed() (count [MaxEntrants + 1]int) {
	for _, m := range t.Matches {
		for _, p := range m.Players {
			if p.Out {
				count[p.Seed]++
			}
		}
	}
	return count
}

// overturn makes a forfeit of each decided match of some seeds in a league, so that
// the rivals who played them fare the same as those who did not have to.
func (t *Tournament) overturn(seeds ...int) {
	leaves := func(p Player) bool { return slices.Contains(seeds, p.Seed) }
	for i := range t.Matches {
		m := &t.Matches[i]
		if m.Decision == "" || !slices.ContainsFunc(m.Players, leaves) {
			continue
		}
		m.Decision = Forfeit
		for j, p := range m.Players {
			out := p.Out || leaves(p)
			m.Players[j] = Player{Seed: p.Seed, Out: out, Won: !out}
		}
	}
}

// Rule says who won a match whose players are known, whatever was played. Each
// later match that gets other players by it starts afresh.
func (t *Tournament) Rule(match int, winners ...int) {
	m := &t.Matches[match]
	for i := range m.Players {
		p := &m.Players[i]
		p.Won = slices.Contains(winners, p.Seed)
		p.Out = p.Out && !p.Won
	}
	m.Decision = Ruled
	t.settle()
}

// settle works out all that follows from a change. One pass is enough, since a
// match comes after those that feed it.
func (t *Tournament) settle() {
	t.State = Done
	for i := range t.Matches {
		t.fill(i)
		m := &t.Matches[i]
		if m.Decision == "" && t.Drawn(i) {
			t.decide(i)
		}
		if m.Decision == "" {
			t.State = Running
		}
	}
	t.Paused = t.Paused && t.State == Running
}

// fill gives a match the winners of its feeders.
func (t *Tournament) fill(match int) {
	m := &t.Matches[match]
	if m.Stage == 1 || t.Format == League {
		return
	}
	var players []Player
	for _, feeder := range t.Feeders(match) {
		for _, seed := range t.Matches[feeder].Winners() {
			players = append(players, Player{Seed: seed})
		}
	}
	if !t.Drawn(match) || !slices.EqualFunc(players, m.Players, func(a, b Player) bool { return a.Seed == b.Seed }) {
		*m = Match{Stage: m.Stage, Players: players}
	}
}

func (t *Tournament) decide(match int) {
	m := &t.Matches[match]
	for i := range m.Players {
		p := &m.Players[i]
		p.Out = p.Out || t.Entrant(p.Seed).Dropped
	}
	m.decide(t.BestOf, t.GoOn(match))
	if m.Decision == "" || len(m.Winners()) > 0 || t.Format == League {
		return
	}
	// Nobody came, and a knockout needs someone to go on.
	if absent := m.ranking(func(p Player) bool { return !t.Entrant(p.Seed).Dropped }); len(absent) > 0 {
		absent[0].Won = true
	}
}
