package wstest

import (
	"net"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// A Peer is a WebRTC client on loopback, and on the real clock.
type Peer struct {
	*webrtc.PeerConnection
	// Offer has all of the peer's candidates.
	Offer string
	// Channel is the one that the server opened. It is set by Connect.
	Channel *webrtc.DataChannel
	inbox
	opened chan *webrtc.DataChannel
}

// ListenUDP returns a loopback socket that lasts until the test ends.
func ListenUDP(tb testing.TB) net.PacketConn {
	tb.Helper()
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	must(tb, err)
	tb.Cleanup(func() { socket.Close() })
	return socket
}

// NewPeer returns a peer that has made an offer, and lasts until the test ends.
func NewPeer(tb testing.TB) *Peer {
	tb.Helper()
	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}}
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetICETimeouts(time.Minute, time.Minute, 2*time.Second)
	conn, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	must(tb, err)
	tb.Cleanup(func() { conn.Close() })
	p := &Peer{PeerConnection: conn, inbox: newInbox(tb), opened: make(chan *webrtc.DataChannel, 1)}
	conn.OnDataChannel(func(channel *webrtc.DataChannel) {
		channel.OnOpen(func() { p.opened <- channel })
		channel.OnClose(func() { close(p.received) })
		channel.OnMessage(func(m webrtc.DataChannelMessage) { p.received <- Received{m.Data, m.IsString} })
	})
	_, err = conn.CreateDataChannel("offer", nil)
	must(tb, err)
	offer, err := conn.CreateOffer(nil)
	must(tb, err)
	gathered := webrtc.GatheringCompletePromise(conn)
	must(tb, conn.SetLocalDescription(offer))
	<-gathered
	p.Offer = conn.LocalDescription().SDP
	return p
}

// Connect takes the server's answer, and waits for its channel.
func (p *Peer) Connect(answer string) {
	p.tb.Helper()
	must(p.tb, p.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer}))
	select {
	case p.Channel = <-p.opened:
	case <-time.After(patience):
		p.tb.Fatal("the server opened no channel")
	}
}

// Send writes one text message.
func (p *Peer) Send(text string) {
	p.tb.Helper()
	must(p.tb, p.Channel.SendText(text))
}
