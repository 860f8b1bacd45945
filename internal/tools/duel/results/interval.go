package results

import "math"

// A cluster is the one or two rounds that a bot played against one rival on one seed and map.
type cluster struct {
	seed        int
	rounds, won float64
}

// interval gives the share of the rounds that were won, and its 95% interval. The two rounds of a
// cluster share their luck, so the more often they agree, the fewer rounds they count as: that is
// the design effect of a cluster sample.
func interval(clusters []cluster) (share, low, high float64) {
	var rounds, won, spread float64
	for _, c := range clusters {
		rounds, won = rounds+c.rounds, won+c.won
	}
	if rounds == 0 {
		return 0, 0, 1
	}
	share = won / rounds
	for _, c := range clusters {
		miss := c.won - c.rounds*share
		spread += miss * miss
	}
	n := float64(len(clusters))
	effect := rounds / n // with nothing to estimate it from, a cluster counts as one round
	if n > 1 && 0 < share && share < 1 {
		effect = min(max(spread*n/(n-1)/(rounds*share*(1-share)), 1), 2)
	}
	low, high = wilson(share, rounds/effect)
	return share, low, high
}

// wilson gives the 95% interval of a share of n trials, by a formula that holds near 0 and 1 too.
func wilson(share, n float64) (low, high float64) {
	const z = 1.959964
	middle, reach := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return max(0, (middle-reach)/(1+z*z/n)), min(1, (middle+reach)/(1+z*z/n))
}
