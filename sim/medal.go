package sim

// Medals are the scores that earn each: the most ticks in a Timed [Mode], and otherwise
// the fewest points. One that is zero cannot be earned.
type Medals struct{ Gold, Silver, Bronze int }

// A Medal is what a run has earned. A better one is greater.
type Medal int

// The medals.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
)

// String is empty for [NoMedal].
func (m Medal) String() string {
	return map[Medal]string{Bronze: "bronze", Silver: "silver", Gold: "gold"}[m]
}

// For returns the score that earns a medal.
func (m Medals) For(medal Medal) int {
	return map[Medal]int{Bronze: m.Bronze, Silver: m.Silver, Gold: m.Gold}[medal]
}

// Earned returns the best medal for a score, which is a number of ticks if timed.
func (m Medals) Earned(score int, timed bool) Medal {
	for medal := Gold; medal > NoMedal && score > 0; medal-- {
		if needed := m.For(medal); needed > 0 && (timed && score <= needed || !timed && score >= needed) {
			return medal
		}
	}
	return NoMedal
}
