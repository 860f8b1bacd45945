package bench

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	"github.com/charmbracelet/keygen"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const floorBytes = 300

// serveFloor is bare Wish: each player is written the same bytes on every tick,
// and their keys are read and thrown away.
func serveFloor(ctx context.Context, tickRate int, log io.Writer) error {
	key, err := keygen.New("", keygen.WithKeyType(keygen.Ed25519))
	if err != nil {
		return err
	}
	server, err := wish.NewServer(
		wish.WithHostKeyPEM(key.RawPrivateKey()),
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
	)
	if err != nil {
		return err
	}
	frame := append(bytes.Repeat([]byte{'x'}, floorBytes-1), frameMark)
	server.Handler = func(session ssh.Session) {
		go func() { _, _ = io.Copy(io.Discard, session) }()
		for range time.Tick(time.Second / time.Duration(tickRate)) {
			if _, err := session.Write(frame); err != nil {
				return
			}
		}
	}

	players, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	metrics, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return errors.Join(err, players.Close())
	}
	// Both loops end with the errors of the closing below.
	go func() { _ = server.Serve(players) }()
	go func() { _ = http.Serve(metrics, promhttp.Handler()) }()
	slog.New(slog.NewTextHandler(log, nil)).Info("listening", "ssh", players.Addr().String(), "http", "none", "metrics", metrics.Addr().String())
	<-ctx.Done()
	return errors.Join(metrics.Close(), server.Close())
}
