package sim

// A Seat is a player's place in a match. Seats count from 1, so that the zero
// value is [Nobody].
type Seat int

const (
	// Nobody is no seat at all.
	Nobody Seat = 0
	// MaxSeats is the highest seat.
	MaxSeats = 8
)

// BySeat holds a value for each seat. The entry for [Nobody] is unused.
type BySeat[T any] [MaxSeats + 1]T

// A Team is a side in a mode that has teams.
type Team int

// The teams.
const (
	NoTeam Team = iota
	Blue
	Red
)

// Team returns the side that a seat plays for.
func (m Mode) Team(seat Seat) Team {
	switch {
	case !m.Teams || seat == Nobody:
		return NoTeam
	case seat%2 == 1:
		return Blue
	default:
		return Red
	}
}

// Sides lists the sides that have points of their own.
func (m Mode) Sides() []Team {
	switch {
	case m.Teams:
		return []Team{Blue, Red}
	case m.Cooperative:
		return []Team{NoTeam}
	default:
		return nil
	}
}

// The hues start from Okabe and Ito's set, which colour-blind players can tell
// apart, and are lightened for a dark floor.
var seatColors = BySeat[Color]{
	{RGB: 0xc8d0dc, ANSI: 7},
	{RGB: 0x56b4e9, ANSI: 14},
	{RGB: 0xff5f30, ANSI: 9},
	{RGB: 0xf5f04a, ANSI: 11},
	{RGB: 0x00c896, ANSI: 10},
	{RGB: 0xf08cc8, ANSI: 13},
	{RGB: 0x7a66ff, ANSI: 12},
	{RGB: 0xffa010, ANSI: 5},
	{RGB: 0xd8d8e8, ANSI: 7},
}

// SeatColor returns the colour in which a player's name is written, for use on
// their pieces too. On a team it is the team's colour. Its glyph is the seat's
// number.
func SeatColor(seat Seat, team Team) Color {
	color := seatColors[seat]
	if team != NoTeam {
		color = seatColors[team]
	}
	color.Glyph = '0' + byte(seat)
	color.Owner = seat
	return color
}
