package metrics

import (
	"slices"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
)

var (
	build       = prometheus.NewDesc("hovershell_build_info", "Always 1.", []string{"version"}, nil)
	connections = prometheus.NewDesc("hovershell_connections", "Visitors connected, by front end.", []string{"via"}, nil)
	capacity    = prometheus.NewDesc("hovershell_max_players", "The value of --max-players.", nil, nil)
	rooms       = prometheus.NewDesc("hovershell_rooms", "Rooms, private ones included.", []string{"game"}, nil)
	players     = prometheus.NewDesc("hovershell_players", "Players in a seat, without the built-in bots.", []string{"game"}, nil)
	spectators  = prometheus.NewDesc("hovershell_spectators", "Visitors watching a room.", []string{"game"}, nil)
	sent        = prometheus.NewDesc("hovershell_sent_bytes_total", "Bytes sent to visitors, before encryption.", nil, nil)
	writable    = prometheus.NewDesc("hovershell_database_writable", "0 while results are waiting for the database.", nil, nil)
)

// populationCollector counts who is on the server at each scrape.
type populationCollector struct {
	arcade  *arcade.Arcade
	version string
}

func (c populationCollector) Describe(out chan<- *prometheus.Desc) {
	prometheus.DescribeByCollect(c, out)
}

func (c populationCollector) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value int, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
	}
	gauge(build, 1, c.version)
	gauge(capacity, c.arcade.MaxPlayers)
	out <- prometheus.MustNewConstMetric(sent, prometheus.CounterValue, float64(c.arcade.BytesSent()))
	gauge(writable, count(c.arcade.Health() == nil))

	visitors := map[string]int{accounts.ViaSSH: 0, accounts.ViaWeb: 0}
	for _, visit := range c.arcade.People.Everyone() {
		visitors[visit.Arrival().Via]++
	}
	for via, n := range visitors {
		gauge(connections, n, via)
	}

	// Each room is counted by the process that runs it, so that a sum over nodes is right.
	all := slices.DeleteFunc(c.arcade.Hub.Rooms(), func(info room.Info) bool { return !c.arcade.Peers.Nodes.RunsHere(info) })
	for _, game := range c.arcade.Hub.Games() {
		var open, seated, watching int
		for _, info := range all {
			if info.Game.Name == game.Name {
				open, seated, watching = open+1, seated+info.Players, watching+info.Watchers
			}
		}
		gauge(rooms, open, game.Name)
		gauge(players, seated, game.Name)
		gauge(spectators, watching, game.Name)
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
