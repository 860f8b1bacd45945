package monitor

import (
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
)

var (
	nodeInfo     = prometheus.NewDesc("hovershell_node_info", "Always 1.", []string{"node", "role", "region", "home"}, nil)
	nodes        = prometheus.NewDesc("hovershell_nodes", "Live nodes that this one hears, itself included.", []string{"role"}, nil)
	natsUp       = prometheus.NewDesc("hovershell_nats_connected", "0 while NATS is out of reach.", nil, nil)
	homeUp       = prometheus.NewDesc("hovershell_home_in_reach", "0 while the home node is out of reach.", nil, nil)
	natsMessages = prometheus.NewDesc("hovershell_nats_messages_total", "Messages to and from NATS.", []string{"direction"}, nil)
	natsBytes    = prometheus.NewDesc("hovershell_nats_bytes_total", "Bytes of those messages.", []string{"direction"}, nil)
)

// Describe is for [prometheus.Collector].
func (n Nodes) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(n, out) }

// Collect gives the node's own metrics.
func (n Nodes) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	self, one := n.Node.Self, map[bool]float64{true: 1}
	gauge(nodeInfo, 1, self.Name, self.Role(), self.Region, strconv.FormatBool(self.Home))
	gauge(natsUp, one[n.Node.Connected()])
	gauge(homeUp, one[n.Node.HomeInReach()])
	roles := map[string]float64{"all": 0, "edge": 0, "rooms": 0}
	for _, peer := range n.Node.Peers() {
		roles[peer.Role()]++
	}
	for role, count := range roles {
		gauge(nodes, count, role)
	}
	traffic := n.Node.Conn.Stats()
	for desc, each := range map[*prometheus.Desc][2]uint64{natsMessages: {traffic.InMsgs, traffic.OutMsgs}, natsBytes: {traffic.InBytes, traffic.OutBytes}} {
		out <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(each[0]), "in")
		out <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(each[1]), "out")
	}
}
