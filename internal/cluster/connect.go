package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/transport/tcp"
)

// The oldest nats-server that serves.
const oldestMajor, oldestMinor = 2, 10

var credentials = regexp.MustCompile(`(\w+://)?\S*@`)

// A directDialer spares a node what [tcp.Direct] spares a server. One ordinary socket
// that is busy in every tick would be enough to keep Go's monitor thread awake.
type directDialer struct{}

func (directDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, nats.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	return tcp.Direct(conn.(*net.TCPConn)), nil
}

func (n *Node) connect(config Config) (err error) {
	options := append([]nats.Option{
		nats.Name("hovershell " + n.Self.Name),
		nats.SetCustomDialer(directDialer{}),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(200 * time.Millisecond),
		nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		// What was kept back would arrive stale, after its sender had been told that it failed.
		nats.ReconnectBufSize(-1),
		nats.PingInterval(time.Second),
		nats.MaxPingsOutstanding(2),
		nats.FlusherTimeout(2 * time.Second),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if n.connected.Swap(false) && n.life.Err() == nil {
				n.Log.Warn("NATS is away", "error", err)
			}
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) {
			n.cameBack.Store(new(time.Now()))
			n.connected.Store(true)
			n.Log.Info("NATS is back", "server", conn.ConnectedUrlRedacted())
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			n.Log.Warn("NATS reports a fault", "error", err)
		}),
	}, config.Options...)
	if n.Conn, err = nats.Connect(strings.Join(config.URLs, ","), options...); err != nil {
		return fmt.Errorf("connect to NATS at %s: %w", credentials.ReplaceAllString(strings.Join(config.URLs, " "), "$1"), err)
	}
	if err = checkVersion(n.Conn.ConnectedServerVersion()); err == nil {
		n.JS, err = jetstream.New(n.Conn)
	}
	if err != nil {
		n.Conn.Close()
		return err
	}
	n.connected.Store(true)
	return nil
}

func checkVersion(version string) error {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // what cannot be read counts as old
	if major < oldestMajor || major == oldestMajor && minor < oldestMinor {
		return fmt.Errorf("nats-server %s is too old: a cluster needs %d.%d or newer", version, oldestMajor, oldestMinor)
	}
	return nil
}

// checkJetStream refuses only a plain no. Silence may be an election, which is waited out later.
func (n *Node) checkJetStream(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, tryTime)
	defer cancel()
	_, err := n.JS.AccountInfo(ctx)
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return errors.New("NATS has no JetStream: start nats-server with --jetstream, and allow it for this account")
	}
	return nil
}
