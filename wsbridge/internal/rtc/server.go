package rtc

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/sdp/v3"
	"github.com/pion/webrtc/v4"
	"golang.org/x/sync/semaphore"

	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

const (
	// receiveWindow bounds what one peer can make the server hold.
	receiveWindow = 128 << 10
	// largestMessage is well above the limit, so that a message past the limit
	// arrives and can be answered.
	largestMessage = 64 << 10
	// maxConnecting bounds the memory of offers that come to nothing.
	maxConnecting = 128
)

// ErrBusy refuses an offer that may be sound.
var ErrBusy = fmt.Errorf("too many WebRTC peers are connecting: the limit is %d at once", maxConnecting)

// A Server answers offers.
type Server struct {
	api        *webrtc.API
	mux        ice.UDPMux
	connecting *semaphore.Weighted
}

// New takes over a UDP socket. Answers name the given IP addresses and those
// that the STUN servers report or, if there are none, the socket's own.
func New(socket net.PacketConn, addresses, stunServers []string, log *slog.Logger) (*Server, error) {
	public, err := publicAddresses(socket, addresses, stunServers, log)
	if err != nil {
		return nil, err
	}
	settings := webrtc.SettingEngine{
		LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
	}
	if len(public) > 0 {
		rule := webrtc.ICEAddressRewriteRule{
			External: public, AsCandidateType: webrtc.ICECandidateTypeHost, Mode: webrtc.ICEAddressRewriteReplace,
		}
		if err := settings.SetICEAddressRewriteRules(rule); err != nil {
			return nil, fmt.Errorf("WebRTC addresses: %w", err)
		}
	}
	mux := webrtc.NewICEUDPMux(settings.LoggerFactory.NewLogger("mux"), socket)
	settings.SetICEUDPMux(mux)
	settings.SetLite(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetIncludeLoopbackCandidate(true)
	// The link's own limit on silence decides when a peer is gone.
	settings.SetICETimeouts(time.Minute, time.Minute, link.Heartbeat)
	settings.SetSCTPMaxReceiveBufferSize(receiveWindow)
	settings.SetSCTPMaxMessageSize(largestMessage)
	api := webrtc.NewAPI(
		webrtc.WithSettingEngine(settings),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}),
		webrtc.WithInterceptorRegistry(&interceptor.Registry{}),
	)
	return &Server{api, mux, semaphore.NewWeighted(maxConnecting)}, nil
}

// Close closes the socket.
func (s *Server) Close() error { return s.mux.Close() }

// Answer returns the answer to an offer, and the connection that it will open.
// Reading that fails if the peer does not connect in time. Unless there is an
// error, onSettled is called once the peer has connected or failed to.
func (s *Server) Answer(ctx context.Context, offer string, onSettled func()) (answer string, conn *link.Conn, err error) {
	if offer, err = withoutCandidates(offer); err != nil {
		return "", nil, err
	}
	if !s.connecting.TryAcquire(1) {
		return "", nil, ErrBusy
	}
	settled := sync.OnceFunc(func() {
		s.connecting.Release(1)
		onSettled()
	})
	wire, err := newChannel(s.api, settled)
	if err != nil {
		settled()
		return "", nil, err
	}
	conn = link.New(wire)
	if err := negotiate(ctx, wire.peer, offer); err != nil {
		conn.Close()
		return "", nil, err
	}
	return wire.peer.LocalDescription().SDP, conn, nil
}

func negotiate(ctx context.Context, peer *webrtc.PeerConnection, offer string) error {
	if err := peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return err
	}
	answer, err := peer.CreateAnswer(nil)
	if err != nil {
		return err
	}
	gathered := webrtc.GatheringCompletePromise(peer)
	if err := peer.SetLocalDescription(answer); err != nil {
		return err
	}
	select {
	case <-gathered:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// withoutCandidates checks an offer and removes the addresses in it. The peer's
// checks will show where it really is.
func withoutCandidates(offer string) (string, error) {
	var parsed sdp.SessionDescription
	if err := parsed.UnmarshalString(offer); err != nil {
		return "", err
	}
	if len(parsed.MediaDescriptions) != 1 || parsed.MediaDescriptions[0].MediaName.Media != "application" {
		return "", errors.New("it must ask for data channels and nothing else: create a channel before the offer")
	}
	if _, lite := parsed.Attribute(sdp.AttrKeyICELite); lite {
		return "", errors.New("the server is ICE lite, so the client cannot be")
	}
	media := parsed.MediaDescriptions[0]
	media.Attributes = slices.DeleteFunc(media.Attributes, sdp.Attribute.IsICECandidate)
	text, err := parsed.Marshal()
	return string(text), err
}
