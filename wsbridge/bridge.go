package wsbridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/preview"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/proxy"
	"github.com/hovershell/hovershell/wsbridge/internal/relay"
	"github.com/hovershell/hovershell/wsbridge/internal/rtc"
)

// Config is what a [Bridge] needs. Only Arcade is required.
type Config struct {
	Arcade *arcade.Arcade
	Log    *slog.Logger
	// PublicURL is where players find the page, if a proxy stands in between.
	PublicURL *url.URL
	// TrustedProxies are the addresses whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// AllowedOrigins are other sites whose pages may connect, or "*" for any.
	AllowedOrigins []string
	// ChatRelay turns on /chat.
	ChatRelay bool
	// RTC turns on /rtc. All peers share this UDP socket, which Shutdown closes.
	RTC net.PacketConn
	// RTCAddresses are the IP addresses at which peers reach that socket, if
	// they are not its own. STUN servers are asked for more, once, in New.
	RTCAddresses, STUN []string
	Handlers           []Handler
	// Routes adds patterns of [http.ServeMux]. See [Unprotected].
	Routes map[string]http.Handler
}

// A Handler serves one of a game's own messages. Serve is called for one
// message of a connection at a time, and its error goes to the sender.
type Handler struct {
	Action protocol.Action
	Serve  func(context.Context, *arcade.Visit, proto.Message) error
}

// A Bridge is the [http.Handler] for everything that a server offers on the web.
type Bridge struct {
	config   Config
	arcade   *arcade.Arcade
	log      *slog.Logger
	routes   http.Handler
	origins  proxy.Origins
	table    *protocol.Table
	games    map[string]*game
	handlers map[uint32]Handler
	previews *preview.Previewer
	relay    *relay.Relay
	relayed  atomic.Int32 // connections to it
	rtc      *rtc.Server

	mu          sync.Mutex // orders the start of a connection against stop
	running     context.Context
	stop        context.CancelFunc
	connections sync.WaitGroup
}

// New returns a bridge, or says what is wrong with the configuration.
func New(config Config) (*Bridge, error) {
	b := &Bridge{config: config, arcade: config.Arcade, log: cmp.Or(config.Log, config.Arcade.Log), table: protocol.NewTable(), previews: preview.New(config.Arcade)}
	var err error
	if b.origins, err = proxy.NewOrigins(config.PublicURL, config.AllowedOrigins); err != nil {
		return nil, err
	}
	if b.games, err = numberGames(b.arcade.Hub.Games(), b.table); err != nil {
		return nil, err
	}
	if b.handlers, err = indexHandlers(config.Handlers, b.table); err != nil {
		return nil, err
	}
	if b.routes, err = b.newRoutes(); err != nil {
		return nil, err
	}
	if config.ChatRelay {
		if b.relay, err = relay.New(b.arcade.Peers.Forwarder); err != nil {
			return nil, err
		}
	}
	if config.RTC != nil {
		if b.rtc, err = rtc.New(config.RTC, config.RTCAddresses, config.STUN, b.log); err != nil {
			return nil, err
		}
	}
	b.running, b.stop = context.WithCancel(context.Background())
	return b, nil
}

func indexHandlers(all []Handler, table *protocol.Table) (map[uint32]Handler, error) {
	handlers := map[uint32]Handler{}
	for _, handler := range all {
		action := handler.Action
		if action.Component() < protocol.FirstOwnComponent {
			return nil, fmt.Errorf("action %s is in component %d: a game's own are %d to %d",
				action.Name, action.Component(), protocol.FirstOwnComponent, protocol.LastOwnComponent)
		}
		if action.FromServer {
			return nil, fmt.Errorf("action %s is a server message, so it takes no handler", action.Name)
		}
		if err := table.Add(action); err != nil {
			return nil, err
		}
		if _, taken := handlers[action.Index]; taken {
			return nil, fmt.Errorf("action %s has two handlers", action.Name)
		}
		handlers[action.Index] = handler
	}
	return handlers, nil
}

// ServeHTTP answers a request. A WebSocket outlives the call.
func (b *Bridge) ServeHTTP(w http.ResponseWriter, r *http.Request) { b.routes.ServeHTTP(w, r) }

// Shutdown says goodbye on every connection, and waits until they have ended or
// ctx has. A client that does not hang up is cut off after a few seconds.
func (b *Bridge) Shutdown(ctx context.Context) error {
	b.mu.Lock()
	b.stop()
	b.mu.Unlock()
	ended := make(chan struct{})
	go func() {
		b.connections.Wait()
		close(ended)
	}()
	var err error
	select {
	case <-ended:
	case <-ctx.Done():
		err = fmt.Errorf("waiting for web connections to end: %w", ctx.Err())
	}
	if b.rtc != nil {
		err = errors.Join(err, b.rtc.Close())
	}
	return err
}
