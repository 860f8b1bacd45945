package bracket

import "slices"

// drawKnockout makes a tree in which each match is fed by two. The seeds are dealt
// to and fro over the first stage, so the best meet last and get the byes.
func drawKnockout(entrants, seats int) (matches []Match) {
	heads := []int{1}
	for len(heads)*seats < entrants {
		var doubled []int
		for _, seed := range heads {
			doubled = append(doubled, seed, 2*len(heads)+1-seed)
		}
		heads = doubled
	}
	width := len(heads)
	for _, head := range heads {
		match := Match{Stage: 1}
		for pass := range seats {
			seed := pass*width + head
			if pass%2 == 1 {
				seed = (pass+1)*width + 1 - head
			}
			if seed <= entrants {
				match.Players = append(match.Players, Player{Seed: seed})
			}
		}
		matches = append(matches, match)
	}
	for stage := 2; width > 1; stage++ {
		width /= 2
		matches = append(matches, slices.Repeat([]Match{{Stage: stage}}, width)...)
	}
	return matches
}

// Feeders returns the matches from which the players of a match come, if any do.
func (t *Tournament) Feeders(match int) []int {
	if t.Format == League || t.Matches[match].Stage == 1 {
		return nil
	}
	first := 2*match - len(t.Matches) - 1
	return []int{first, first + 1}
}

// drawLeague pairs everyone with everyone by the circle method. The two best
// seeds meet in the last stage.
func drawLeague(entrants int) (matches []Match) {
	circle := make([]int, entrants+entrants%2)
	for i := range circle {
		circle[i] = i + 1
	}
	last := len(circle) - 1
	for stage := 1; stage <= last; stage++ {
		for i := range len(circle) / 2 {
			if high, low := min(circle[i], circle[last-i]), max(circle[i], circle[last-i]); low <= entrants {
				matches = append(matches, Match{Stage: stage, Players: []Player{{Seed: high}, {Seed: low}}})
			}
		}
		circle = slices.Insert(circle[:last], 1, circle[last])
	}
	return matches
}
