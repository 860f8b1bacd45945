package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/crypto/acme/autocert"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/tracing"
	"github.com/hovershell/hovershell/internal/transport/health"
	"github.com/hovershell/hovershell/server/internal/ingress"
	"github.com/hovershell/hovershell/server/internal/memory"
	"github.com/hovershell/hovershell/server/internal/metrics"
	"github.com/hovershell/hovershell/server/internal/strain"
	"github.com/hovershell/hovershell/server/internal/webhook"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp"
	"github.com/hovershell/hovershell/store"
	"github.com/hovershell/hovershell/wsbridge"
)

// An instance is a running server's parts.
type instance struct {
	flags       *serveCommand
	log         *slog.Logger
	tracer      tracing.Tracer
	keys        keyFiles
	deployment  deployment
	memory      memory.Plan
	memoryGauge *memory.Gauge
	maxPlayers  int
	ownsProcess bool
	// store and replays are nil on a node that is not the home.
	store   *store.Store
	replays *library.Library
	records repository.Store
	games   []sim.Game // with no maps but their own
	hub     *hub.Hub
	arcade  *arcade.Arcade
	// webhooks has the players' and the admins', if this process posts to them.
	webhooks []*webhook.Poster
	// ssh, bridge and sshListener are nil on a node that takes no players.
	ssh       *sshapp.Server
	bridge    *wsbridge.Bridge
	web       *http.Server
	httpConns *ingress.Sockets

	sshListener, webListener net.Listener
	// These are nil unless their flags are set.
	tlsListener, metricsListener net.Listener
	rtc                          net.PacketConn
	acme                         *autocert.Manager
	expiry                       *ingress.Expiry
	ticks                        *metrics.Ticks
	// sockets are closed last, also when the start fails half way.
	sockets []io.Closer
	// failed receives the first error from a listener.
	failed chan error
}

func (c *serveCommand) Run(run *invocation) (err error) {
	in := &instance{flags: c, games: run.server.games, log: c.logger(run.stderr), failed: make(chan error, 1), ownsProcess: run.ownsProcess}
	stopTracing, err := in.openTracing(run.ctx)
	if err != nil {
		return err
	}
	defer stopTracing()
	in.deployment = &standalone{in: in}
	defer func() { err = errors.Join(err, in.release()) }()
	// Caught from the start, since by default it ends the process.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	in.planMemory()
	if err := in.assemble(run.ctx, run.server); err != nil {
		return err
	}
	if err := in.deployment.startRooms(run.ctx); err != nil {
		return err
	}
	if err := in.arcade.Tournaments.Open(context.Background()); err != nil {
		return fmt.Errorf("read the tournaments: %w", err)
	}
	defer in.arcade.Tournaments.Close()
	if in.ssh != nil {
		in.serve(func() error { return in.ssh.Serve(in.sshListener) })
	}
	in.serveWeb()
	in.serveMetrics()
	return in.runUntil(run.ctx, hangups, run.stdout)
}

// assemble checks everything that the host gave, and wires the parts.
func (in *instance) assemble(ctx context.Context, s *Server) error {
	c := in.flags
	if err := checkGames(s.games); err != nil {
		return err
	}
	if err := wsbridge.CheckViews(s.games); err != nil {
		return err
	}
	games, err := withExtraMaps(s.games, c.Maps)
	if err != nil {
		return err
	}
	if err := in.readKeys(); err != nil {
		return err
	}
	if err := in.chooseDeployment(ctx); err != nil {
		return err
	}
	if err := in.deployment.openRecords(ctx); err != nil {
		return err
	}
	if err := in.listen(); err != nil {
		return err
	}
	address, err := in.publicAddress()
	if err != nil {
		return err
	}

	gauge := &strain.Gauge{Visitors: func() int { return in.arcade.People.Count() }, Log: in.log}
	if in.hub, err = in.deployment.openRooms(ctx, in.roomsConfig(games, gauge), gauge); err != nil {
		return err
	}
	in.hub.Late = gauge.Late
	in.arcade, err = in.deployment.newArcade(arcade.Config{
		Hub: in.hub, Store: in.store, Replays: in.replays, Records: in.records,
		Log: in.log, Tracer: in.tracer, Name: plaintext.Clean(c.Name), MOTD: moderation.CleanMOTD(c.MOTD),
		Address: address, MaxPlayers: in.maxPlayers, MaxPerIP: c.MaxPerIP, Private: c.Private, Warning: in.expiry.Warning,
		Late: gauge.Late, Memory: in.memoryGauge, MaxConnections: in.memory.Connections(in.maxPlayers),
		Answers: in.newPool("replays and long answers", in.memory.Answers(), answersShare),
	})
	if err != nil {
		return err
	}
	in.arcade.Moderator.SetKeys(in.keys.current())
	in.openWebhooks()
	return in.openFrontEnds(s)
}

func (in *instance) openFrontEnds(s *Server) (err error) {
	c := in.flags
	in.httpConns = ingress.NewSockets(in.arcade.Addresses, c.trustedProxies(), in.memory.HTTPSockets())
	if !c.takesPlayers() {
		routes := http.NewServeMux()
		routes.Handle("GET /healthz", health.Handler(in.arcade))
		in.web = in.newHTTPServer(routes, in.httpConns.Track)
		return nil
	}
	if in.ssh, err = sshapp.New(sshapp.Config{Arcade: in.arcade, KeyDir: c.Data, Log: in.log}); err != nil {
		return err
	}
	in.bridge, err = wsbridge.New(wsbridge.Config{
		Arcade: in.arcade, Log: in.log, PublicURL: c.PublicURL, TrustedProxies: c.trustedProxies(),
		AllowedOrigins: c.AllowedOrigins, ChatRelay: c.ChatRelay,
		RTC: in.rtc, RTCAddresses: c.RTCAddresses, STUN: c.STUN, Handlers: s.handlers, Routes: s.routes,
	})
	in.web = in.newHTTPServer(in.bridge, in.httpConns.Track)
	return err
}

func (in *instance) newHTTPServer(handler http.Handler, track func(net.Conn, http.ConnState)) *http.Server {
	return &http.Server{
		Handler:   handler,
		ConnState: track,
		// By default one connection may keep 250 answers and a megabyte waiting.
		HTTP2:          &http.HTTP2Config{MaxConcurrentStreams: 16, MaxReceiveBufferPerConnection: 64 << 10, MaxReceiveBufferPerStream: 64 << 10, MaxReadFrameSize: 16 << 10},
		ReadTimeout:    30 * time.Second,
		WriteTimeout:   2 * time.Minute,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(in.log.Handler(), slog.LevelDebug),
	}
}

func (in *instance) listen() (err error) {
	c := in.flags
	if !c.takesPlayers() {
		in.webListener, err = in.bindWeb("--http", c.HTTP)
		return errors.Join(err, in.listenMetrics())
	}
	if in.sshListener, err = in.bind("--ssh", c.SSH); err != nil {
		return err
	}
	if c.ProxyProtocol {
		in.sshListener = ingress.Relayed(in.sshListener, c.trustedProxies())
	}
	if in.webListener, err = in.bindWeb("--http", c.HTTP); err != nil {
		return err
	}
	if c.RTC != "" {
		if in.rtc, err = net.ListenPacket("udp", c.RTC); err != nil {
			return ingress.BindError("--rtc", c.RTC, err)
		}
		in.sockets = append(in.sockets, in.rtc)
	}
	return errors.Join(in.listenHTTPS(), in.listenMetrics())
}

func (in *instance) bind(flag, address string) (net.Listener, error) {
	listener, err := ingress.Listen(flag, address, in.memory.WriteBuffer())
	if err == nil {
		in.sockets = append(in.sockets, listener)
	}
	return listener, err
}

func (in *instance) bindWeb(flag, address string) (net.Listener, error) {
	listener, err := in.bind(flag, address)
	if err == nil && in.flags.ProxyProtocol {
		listener = ingress.MaybeRelayed(listener, in.flags.trustedProxies())
	}
	return listener, err
}

// serve runs an accept loop. Once shutdown has begun, nobody reads its error.
func (in *instance) serve(accept func() error) {
	go func() {
		select {
		case in.failed <- fmt.Errorf("a listener stopped: %w", accept()):
		default:
		}
	}()
}

// serveAside serves requests that no player waits on, until the very end.
func (in *instance) serveAside(listener net.Listener, handler http.Handler, track func(net.Conn, http.ConnState)) {
	server := in.newHTTPServer(handler, track)
	in.sockets = append(in.sockets, server)
	in.serve(func() error { return server.Serve(listener) })
}

func (in *instance) release() error {
	for _, socket := range in.sockets {
		_ = socket.Close() // most are closed already
	}
	err := in.deployment.close()
	if in.store == nil {
		return err
	}
	in.replays.Close()
	return errors.Join(err, in.store.Close())
}
