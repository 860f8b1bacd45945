package arcade

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/store"
)

const (
	defaultStandings = 20
	maxStandings     = 100
)

// PublicRooms returns the rooms that anyone may see, fullest first.
func (a *Arcade) PublicRooms() []room.Info {
	return slices.DeleteFunc(a.Hub.Rooms(), func(info room.Info) bool { return !info.Listed })
}

// A RoomReport is a public room, as JSON shows it.
type RoomReport struct {
	Name        string `json:"name"`
	Game        string `json:"game"`
	Mode        string `json:"mode"`
	Map         string `json:"map"`
	Bots        string `json:"bots"`
	Seats       int    `json:"seats"`
	Players     int    `json:"players"`
	Watchers    int    `json:"watchers"`
	Phase       string `json:"phase"`
	SecondsLeft int    `json:"seconds_left"`
}

// RoomReports is [Arcade.PublicRooms] for JSON. It is never nil.
func (a *Arcade) RoomReports() []RoomReport {
	reports := []RoomReport{}
	for _, info := range a.PublicRooms() {
		reports = append(reports, RoomReport{
			Name: info.Name, Game: info.Game.Name, Mode: info.Mode.Name, Map: info.Map, Bots: string(info.Bots),
			Seats: info.Seats, Players: info.Players, Watchers: info.Watchers,
			Phase: string(info.Phase), SecondsLeft: int(info.TimeLeft.Round(time.Second).Seconds()),
		})
	}
	return reports
}

// Leaderboard returns the standings of a game, by default the first game's top 20.
func (a *Arcade) Leaderboard(ctx context.Context, board store.Board) ([]store.Standing, error) {
	if err := a.Hub.Check(room.Request{Game: board.Game}); err != nil {
		return nil, err
	}
	if board.Limit < 0 || board.Limit > maxStandings {
		return nil, refuse("bad_option", "A leaderboard has 1 to %d rows.", maxStandings)
	}
	board.Game = cmp.Or(board.Game, a.Hub.Games()[0].Name)
	board.Limit = cmp.Or(board.Limit, defaultStandings)
	standings, err := a.Store.Leaderboard(ctx, board)
	return standings, a.explain(err)
}

// Profile returns a player's stats, or refuses with the code "not_found".
func (a *Arcade) Profile(ctx context.Context, name string) (store.Profile, error) {
	profile, err := a.Store.Profile(ctx, name)
	return profile, a.explain(err)
}

// Online returns the people who are connected, once each, by name. It leaves
// out guests who only watch, as every open front page does.
func (a *Arcade) Online() []room.Person {
	var people []room.Person
	for _, v := range a.Visits() {
		person := v.Person()
		v.mu.Lock()
		if !person.Guest() || !v.onlooker {
			people = append(people, person)
		}
		v.mu.Unlock()
	}
	slices.SortFunc(people, func(a, b room.Person) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(people, func(a, b room.Person) bool { return a.ID == b.ID })
}

// A Connection is a visit, as admins see it.
type Connection struct {
	Name      string    `json:"name"`
	Guest     bool      `json:"guest"`
	Bot       bool      `json:"bot"`
	Via       string    `json:"via"`
	Address   string    `json:"address"`
	Room      string    `json:"room"`
	LatencyMS int64     `json:"latency_ms"`
	Since     time.Time `json:"since"`
	BytesSent int64     `json:"bytes_sent"`
}

// Connections lists every visit, by name, with addresses: it is for admins only.
// It is never nil.
func (a *Arcade) Connections() []Connection {
	connections := []Connection{}
	for _, v := range a.Visits() {
		person := v.Person()
		where, _ := v.Room()
		connections = append(connections, Connection{
			Name: person.Name, Guest: person.Guest(), Bot: person.Bot, Via: person.Via,
			Address: v.Arrival().Addr.Unmap().String(), Room: where.Name, LatencyMS: v.Latency().Milliseconds(),
			Since: v.began.UTC().Truncate(time.Second), BytesSent: v.bytesSent.Load(),
		})
	}
	slices.SortFunc(connections, func(a, b Connection) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Since.Compare(b.Since))
	})
	return connections
}
