// Package gallery shows a replay, or a folder of them with a duel's table, in a browser on this machine.
//
// Replays play in the players' own page, so it runs a web front end whose only records are the
// files. It never writes beside them.
package gallery

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
	"github.com/hovershell/hovershell/wsbridge"
)

//go:embed web
var embedded embed.FS

// head fits the players' page for a projector, and makes it lead back to the table.
const head = `<link rel="stylesheet" href="gallery/watch.css"><script type="module" src="gallery/watch.js"></script>`

const farewellTime = time.Second

// Options say what to show.
type Options struct {
	// Path is a file or a folder. At, for a file, is the moment to start from.
	Path, At string
	// Port is any free one if it is zero.
	Port uint16
}

// Serve prints the address, and serves until ctx ends.
func Serve(ctx context.Context, games []sim.Game, o Options, stdout, stderr io.Writer) (err error) {
	shown, err := openFolder(o.Path, games)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", o.Port))
	if err != nil {
		return fmt.Errorf("--port: %w", err)
	}
	defer listener.Close()
	// The front end needs a database, which stays empty.
	scratch, err := os.MkdirTemp("", "hovershell")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	log := slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	db, err := store.Open(scratch, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	rooms := hub.New(engine.New(engine.Config{Games: games, Log: log}))
	defer rooms.Close("The replays are no longer served.")
	bridge, err := wsbridge.New(wsbridge.Config{Arcade: arcade.New(arcade.Config{
		Hub: rooms, Log: log, Store: db, Records: records{repository.NewLocal(db, nil), shown}, Name: shown.title(),
	})})
	if err != nil {
		return err
	}
	server := &http.Server{Handler: onlyLocal(routes(shown, bridge)), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	fmt.Fprintf(stdout, "Open http://%s/%s in a browser on this machine. Ctrl-C stops it.\n", listener.Addr(), shown.firstQuery(o.At))
	err = server.Serve(listener)

	farewell, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	_ = bridge.Shutdown(farewell) // a tab that does not hang up loses nothing
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func routes(shown folder, bridge *wsbridge.Bridge) http.Handler {
	files, _ := fs.Sub(embedded, "web") // it fails only for an invalid name
	mux := http.NewServeMux()
	mux.Handle("/", bridge)
	// The types are given, since those in the registry of Windows may be wrong.
	for name, contentType := range map[string]string{"table.css": "text/css", "watch.css": "text/css", "watch.js": "text/javascript"} {
		mux.HandleFunc("GET /gallery/"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType+"; charset=utf-8")
			http.ServeFileFS(w, r, files, name)
		})
	}
	mux.HandleFunc("GET /table.csv", shown.serveCSV)
	mux.HandleFunc("GET /rounds.csv", shown.serveCSV)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		id := r.URL.Query().Get("replay")
		if id == "" {
			shown.serveTable(w, r)
		} else if _, err := shown.replay(id); err != nil {
			render(w, http.StatusNotFound, page{Title: shown.title(), Problem: err.Error()})
		} else {
			bridge.ServePage(w, r, head)
		}
	})
	return mux
}

// onlyLocal keeps out a site that has pointed a name of its own at 127.0.0.1.
func onlyLocal(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host := (&url.URL{Host: r.Host}).Hostname(); host != "127.0.0.1" && host != "localhost" {
			http.Error(w, "Open this page as 127.0.0.1 or localhost.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
