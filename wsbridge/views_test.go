package wsbridge

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestAViewGoesWithItsGameUnderAnyName(t *testing.T) {
	guild := tanks.Game()
	guild.Name = "guild"
	public := &url.URL{Scheme: "https", Host: "play.test", Path: "/play/"}
	onFakeClock(t, setup{games: []sim.Game{guild, snakes.Game()}, Config: Config{PublicURL: public}}, func(f *fixture) {
		ada, joined := f.join(`"name":"ada","seconds":30`)
		address := joined.Rules.View
		if !strings.HasPrefix(address, "views/guild/index.js?v=") {
			f.t.Fatalf("the view is at %q", address)
		}
		f.wantGet("/play/", http.StatusOK, `<link rel="modulepreload" href="`+address+`">`)
		f.wantGet("/play/"+address, http.StatusOK, "createView")
		tag := f.request(http.MethodGet, "/"+address, "").Header().Get("ETag")
		f.wantResponse(f.request(http.MethodGet, "/"+address, "", "If-None-Match", tag), http.StatusNotModified, "")
		for _, path := range []string{"tanks/index.js", "snakes/index.js", "guild/", "guild/game.go"} {
			f.wantGet("/views/"+path, http.StatusNotFound, "")
		}

		results := awaitWhere(ada, func(state *protocol.State) bool { return state.Replay != "" })
		time.Sleep(time.Second)
		if _, replay := f.join(`"replay":"` + results.Replay + `"`); replay.Rules.View != address {
			f.t.Errorf("a replay's view is at %q", replay.Rules.View)
		}
		if _, plain := f.join(`"game":"snakes"`); plain.Rules.View != "" {
			f.t.Errorf("a game with no view has %q", plain.Rules.View)
		}
	})
}

func TestALargeFileOfAViewIsPaidForByItsSize(t *testing.T) {
	game := snakes.Game()
	game.View = sim.View{Entry: "index.js", Files: fstest.MapFS{"index.js": {}, "sky.bin": {Data: make([]byte, 99*viewChunk)}}}
	onFakeClock(t, setup{games: []sim.Game{game}, rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		for range 120 {
			f.wantResponse(f.request(http.MethodGet, "/views/snakes/sky.bin", "", "Accept-Encoding", "gzip"), http.StatusOK, "")
		}
		f.wantGet("/views/snakes/sky.bin", http.StatusTooManyRequests, "HTTP requests")
	})
}

func TestAGameWithTerrainSendsItsBoardToThoseWhoAsk(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		ada, joined := f.join(`"name":"ada","seconds":30`)
		ada.wantRefusal("ShowBoards", "", "bad_message")
		watch := func(fields string) {
			socket := f.server.Dial(f.t, "/ws?deltas=1", home, nil)
			defer socket.Close()
			p := &player{transport: socket, t: f.t, table: f.table}
			var reader states.Reader
			next := func() *protocol.State {
				must(f.t, reader.Take(await[*protocol.Delta](p)))
				return reader.State()
			}
			ask[*protocol.Joined](p, "Join", fields)
			before := next()
			if before.Terrain == nil || len(before.Board) > 0 {
				f.t.Fatalf("with %s, the first state has %d pixels", fields, len(before.Board))
			}
			asked := time.Now()
			p.send("ShowBoards", "")
			after := next()
			for len(after.Board) == 0 && time.Since(asked) < time.Second {
				after = next()
			}
			if waited := time.Since(asked); waited >= time.Second || after.Terrain == nil || len(after.Entities) == 0 {
				f.t.Errorf("with %s, after %v the state has %d pixels and %d entities", fields, waited, len(after.Board), len(after.Entities))
			}
		}
		watch(`"watch":true,"room":"` + joined.Room + `"`)
		results := awaitWhere(ada, func(state *protocol.State) bool { return state.Replay != "" })
		if len(results.Board) > 0 {
			f.t.Error("a player who did not ask has the board")
		}
		time.Sleep(time.Second)
		watch(`"replay":"` + results.Replay + `","at":"0:10","paused":true`)
	})
}
