//go:build soak

package soak

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/hovershell/hovershell/protocol"
)

// unreadDownloads is how many answers a greedy visitor leaves waiting at once.
const unreadDownloads = 64

// largestPath returns a route whose answer is the largest of its kind.
func largestPath(turn int) string {
	paths := []string{
		"/api/replays/" + longReplay(turn/9), "/api/account", "/api/results/den", "/api/results/den?format=csv", "/api/tournaments/" + league(turn/9),
		"/api/replays/" + longReplay(0), "/api/players/veteran-no-0", "/api/leaderboard?limit=100&offset=1", "/api/rooms",
	}
	return paths[turn%len(paths)]
}

func (o origin) veteransRequest(turn int) *http.Request {
	request, _ := http.NewRequestWithContext(o.ctx, http.MethodGet, o.server.URL(largestPath(turn)), nil)
	request.Header.Set("Hovershell-Token", veteranToken(turn/9%exporters))
	return request
}

func (g *greedy) fetchLargest(o origin) {
	web := o.httpClient()
	o.every(time.Second/30, func(turn int) error {
		if response, err := web.Do(o.veteransRequest(turn)); err == nil {
			size, _ := io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
			g.fetched.Add(size)
		}
		return nil
	})
}

// neverRead asks all at once, and holds the connections for a while.
func (g *greedy) neverRead(o origin) {
	for turn := range unreadDownloads {
		if conn, err := o.dial(o.server.HTTP); err == nil {
			_ = o.veteransRequest(turn).Write(conn)
		}
	}
	waiting, cancel := context.WithTimeout(o.ctx, 20*time.Second)
	defer cancel()
	<-waiting.Done()
}

// watchReplays plays hour-long ones at the highest speed, and jumps to the end of a part ten
// times a second. Now and then it asks for another, which may be refused.
func (g *greedy) watchReplays(o origin, number int) {
	s, err := o.socket("/ws")
	if err != nil {
		return
	}
	go s.discard()
	g.played.Add(1)
	_ = s.send(protocol.ActionJoin, &protocol.Join{Replay: longReplay(0)})
	o.every(time.Second/10, func(turn int) error {
		if (turn+number)%150 == 0 {
			_ = s.send(protocol.ActionJoin, &protocol.Join{Replay: longReplay(number + turn)})
		}
		if turn%10 == 0 {
			_ = s.send(protocol.ActionControlReplay, &protocol.ControlReplay{Order: "speed", Value: 32})
		}
		return s.send(protocol.ActionControlReplay, &protocol.ControlReplay{Order: "seek", Value: int32((number+turn*7)%150*512 + 511)})
	})
}

// playLeagues is an entrant of them all, whose rounds last a second. It keeps asking for their brackets.
func (g *greedy) playLeagues(o origin, number int) {
	s, err := o.socket("/ws")
	if err != nil {
		return
	}
	go s.discard()
	g.played.Add(1)
	_ = s.send(protocol.ActionJoin, &protocol.Join{Token: veteranToken(number), Tournament: league(0)})
	o.every(time.Second/4, func(turn int) error {
		if turn%2 == 0 {
			return s.send(protocol.ActionListTournaments, &protocol.ListTournaments{})
		}
		return s.send(protocol.ActionFollowTournament, &protocol.FollowTournament{Tournament: league(number + turn)})
	})
}

// largestCommand returns a line whose answer is the largest of its kind.
func largestCommand(turn int) string {
	lines := []string{
		"top", "stats veteran-no-0", "rooms", "help", "link AAAA-AAAA", "who", "replays", "tournament list",
		"export", "export --json", "results den", "results den --json", "results den --csv",
		fmt.Sprint("tournament show ", league(turn)), fmt.Sprint("tournament show --json ", league(turn)),
	}
	return lines[turn%len(lines)]
}
