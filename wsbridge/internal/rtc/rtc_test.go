package rtc

import (
	"errors"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/pion/sdp/v3"
	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"
	"go.uber.org/goleak"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var quiet = slog.New(slog.DiscardHandler)

func start(t *testing.T, addresses, stunServers []string) *Server {
	t.Helper()
	server, err := New(wstest.ListenUDP(t), addresses, stunServers, quiet)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return server
}

func answer(t *testing.T, server *Server, offer string) (string, *link.Conn) {
	t.Helper()
	text, conn, err := server.Answer(t.Context(), offer, func() {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return text, conn
}

func TestPeersShareOnePort(t *testing.T) {
	server := start(t, nil, nil)
	for _, word := range []string{"one", "two"} {
		peer := wstest.NewPeer(t)
		text, conn := answer(t, server, peer.Offer)
		peer.Connect(text)
		if peer.Channel.Label() != "data" || peer.Channel.Ordered() || peer.Channel.MaxRetransmits() != nil {
			t.Error("the channel is not data, unordered and reliable")
		}
		peer.Send(strings.Repeat("x", limits.MaxMessage+1))
		if _, err := conn.Read(); !errors.Is(err, link.ErrTooLarge) {
			t.Errorf("an oversized message: %v", err)
		}
		peer.Send(word)
		data, _ := conn.Read()
		conn.Write(time.Now(), link.Message{Data: data})
		if got, _ := peer.Next(); string(got.Data) != word || got.Text {
			t.Errorf("the echo is %+v", got)
		}
	}
}

func TestAcknowledgementAnswersAProbe(t *testing.T) {
	peer := wstest.NewPeer(t)
	text, conn := answer(t, start(t, nil, nil), peer.Offer)
	peer.Connect(text)
	peer.Send("here")
	if _, err := conn.Read(); err != nil {
		t.Fatal(err)
	}
	// A probe goes out only when the one before has been answered.
	probes, deadline := 0, time.Now().Add(30*time.Second)
	for now := range time.Tick(10 * time.Millisecond) {
		conn.Probe(now, func(time.Time) link.Message {
			probes++
			return link.Message{Data: []byte("probe")}
		})
		if probes == 3 {
			return
		} else if now.After(deadline) {
			t.Fatalf("stuck after %d probes", probes)
		}
		conn.Write(now, link.Message{Data: make([]byte, 500)})
	}
}

func TestPeerThatNeverConnectsIsGivenUp(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	text, conn := answer(t, start(t, nil, nil), wstest.NewPeer(t).Offer)
	if !strings.Contains(text, "a=ice-lite") || !strings.Contains(text, " 127.0.0.1 ") {
		t.Errorf("the answer is\n%s", text)
	}
	if _, err := conn.Read(); !link.Fatal(err) {
		t.Errorf("reading gave %v", err)
	}
}

func TestAddressesInAnOfferAreNotUsed(t *testing.T) {
	offer := wstest.NewPeer(t).Offer
	got, err := withoutCandidates(offer)
	if err != nil || !strings.Contains(offer, "a=candidate") || strings.Contains(got, "a=candidate") {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestBadOffersAreRefused(t *testing.T) {
	server, peer := start(t, nil, nil), wstest.NewPeer(t)
	if _, err := peer.AddTransceiverFromKind(webrtc.RTPCodecTypeAudio); err != nil {
		t.Fatal(err)
	}
	withAudio, _ := peer.CreateOffer(nil)
	for offer, cause := range map[string]string{
		"":            "data channels",
		"hello":       "sdp",
		withAudio.SDP: "data channels",
		strings.Replace(peer.Offer, "t=0 0\r\n", "t=0 0\r\na=ice-lite\r\n", 1): "lite",
		strings.ReplaceAll(peer.Offer, "a=fingerprint", "a=other"):             "fingerprint",
	} {
		if _, _, err := server.Answer(t.Context(), offer, func() {}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error about %s, got %v", cause, err)
		}
	}
}

func TestAnswerNamesPublicAddresses(t *testing.T) {
	reflector := wstest.ListenUDP(t)
	go func() {
		buffer := make([]byte, 1500)
		n, from, _ := reflector.ReadFrom(buffer)
		var request stun.Message
		if stun.Decode(buffer[:n], &request) == nil {
			seen := &stun.XORMappedAddress{IP: net.IPv4(127, 0, 0, 3), Port: 1}
			_, _ = reflector.WriteTo(stun.MustBuild(&request, stun.BindingSuccess, seen).Raw, from)
		}
	}()
	silent := wstest.ListenUDP(t)
	server := start(t, []string{"127.0.0.2"}, []string{"stun:" + reflector.LocalAddr().String(), silent.LocalAddr().String()})
	text, _ := answer(t, server, wstest.NewPeer(t).Offer)
	if !strings.Contains(text, " 127.0.0.2 ") || !strings.Contains(text, " 127.0.0.3 ") || strings.Contains(text, " 127.0.0.1 ") {
		t.Errorf("the answer is\n%s", text)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	if _, err := New(wstest.ListenUDP(t), []string{"home"}, nil, quiet); err == nil || !strings.Contains(err.Error(), `"home"`) {
		t.Errorf("a name for an address: %v", err)
	}
	if _, err := New(wstest.ListenUDP(t), nil, []string{"127.0.0.1:x"}, quiet); err == nil || !strings.Contains(err.Error(), "STUN") {
		t.Errorf("a bad STUN port: %v", err)
	}
}

func TestOnlySoManyPeersConnectAtOnce(t *testing.T) {
	server, peer := start(t, nil, nil), wstest.NewPeer(t)
	if !server.connecting.TryAcquire(maxConnecting - 1) {
		t.Fatal("a new server is busy")
	}
	_, abandoned := answer(t, server, peer.Offer)
	if _, _, err := server.Answer(t.Context(), peer.Offer, func() {}); !errors.Is(err, ErrBusy) {
		t.Errorf("past the limit: %v", err)
	}
	abandoned.Close()
	answer(t, server, peer.Offer)
}

func FuzzOffer(f *testing.F) {
	f.Add("v=0\r\no=- 1 2 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n" +
		"a=candidate:1 1 udp 1 127.0.0.1 9 typ host\r\n")
	f.Fuzz(func(t *testing.T, offer string) {
		cleaned, err := withoutCandidates(offer)
		var parsed sdp.SessionDescription
		if err != nil || parsed.UnmarshalString(cleaned) != nil {
			return
		}
		for _, media := range parsed.MediaDescriptions {
			if _, found := media.Attribute("candidate"); found {
				t.Errorf("a candidate is left in %q", cleaned)
			}
		}
	})
}
