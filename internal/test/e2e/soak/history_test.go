//go:build soak

package soak

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

// The sizes of a history. Each answer about it is the largest of its kind.
const (
	veterans     = 64
	longReplays  = 32
	leagues      = 3
	exporters    = 3
	mostExported = 20_000
	mostListed   = 1000
)

// A history is a data folder as after months of play. Its veterans have entered leagues
// of 64, which are running. The first few have the longest records, and a room called den.
type history struct {
	dir  string
	keys [exporters]gossh.Signer
}

func veteranToken(number int) string { return fmt.Sprintf("token-of-veteran-%010d", number%veterans) }
func longReplay(number int) string   { return fmt.Sprint("hour", number%longReplays) }
func league(number int) string       { return fmt.Sprint("league-", number%leagues) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newHistory(tb testing.TB, binary string) *history {
	h, log := &history{dir: tb.TempDir()}, slog.New(slog.DiscardHandler)
	db, err := store.Open(h.dir, log)
	must(tb, err)
	ids := h.register(tb, db)
	storeRounds(tb, db, ids)
	replays, hour := library.Open(library.Config{Dir: filepath.Join(h.dir, "replays"), Store: db, Log: log, Space: 1 << 30}), recordAnHour(tb, ids)
	for number := range longReplays {
		replays.Add(&round.Result{ID: int64(1 + number), Replay: longReplay(number), Ended: time.Now()}, hour)
	}
	replays.Close()
	must(tb, db.Close())
	h.startLeagues(tb, binary)
	return h
}

// copy returns a data folder for one server.
func (h *history) copy(tb testing.TB) string {
	dir := tb.TempDir()
	must(tb, os.CopyFS(dir, os.DirFS(h.dir)))
	return dir
}

func (h *history) register(tb testing.TB, db *store.Store) (ids []int64) {
	for number := range veterans {
		account, err := db.Register(tb.Context(), fmt.Sprint("veteran-no-", number), false, store.Credential{Kind: store.Token, Secret: veteranToken(number)})
		if err == nil && number < exporters {
			h.keys[number] = newKey()
			_, err = db.Link(tb.Context(), account.ID, store.Credential{Kind: store.Key, Secret: gossh.FingerprintSHA256(h.keys[number].PublicKey())})
		}
		must(tb, err)
		ids = append(ids, account.ID)
	}
	return ids
}

func storeRounds(tb testing.TB, db *store.Store, ids []int64) {
	game := tanks.Game()
	for number := range mostExported {
		id, ended, players := int64(1+number), time.Now().Add(time.Duration(number-mostExported)*time.Minute), ids[:exporters]
		if number >= mostExported-mostListed {
			players = ids[:sim.MaxSeats]
		}
		result := &round.Result{ID: id, Room: spec.Room{Name: "den", ID: 1, Options: spec.Defaults(&game)}, Map: game.Maps[0].Name, Started: ended, Ended: ended, Finished: true}
		for i, player := range players {
			result.Standings = append(result.Standings, round.Standing{Player: round.Player{ID: player}, Seat: sim.Seat(1 + i), Place: 1 + i, Points: 20 - i})
		}
		for seq := range 2 {
			db.RecordKill(store.Kill{Match: id, Seq: seq, Time: ended, Game: game.Name, Killer: &store.Party{ID: ids[2]}, Victim: store.Party{ID: ids[seq]}})
		}
		db.RecordResult(result, nil)
		if number%1000 == 0 {
			must(tb, db.Flush(tb.Context()))
		}
	}
	must(tb, db.Flush(tb.Context()))
}

// recordAnHour has eight people who never stop driving, aiming and firing.
func recordAnHour(tb testing.TB, ids []int64) *recording.Recording {
	var (
		game   = tanks.Game()
		lineup round.Lineup
		inputs sim.BySeat[sim.Input]
		aims   sim.BySeat[float64]
		scene  sim.Scene
	)
	for seat := 1; seat <= sim.MaxSeats; seat++ {
		lineup[seat].Player = round.Player{ID: ids[seat]}
	}
	played := round.New(&game, round.Setup{Room: spec.Room{Options: spec.Options{RoundTime: time.Hour}.Complete(&game)}, Map: game.Maps[0]})
	recorder, random := recording.NewRecorder(&game), rand.New(rand.NewPCG(1, 1))
	for !played.Over() {
		for seat := 1; seat <= sim.MaxSeats; seat++ {
			in := &inputs[seat]
			if random.IntN(8) == 0 {
				in.Move = sim.Direction{X: int16(random.IntN(3) - 1), Y: int16(random.IntN(3) - 1)}
			}
			aims[seat] += random.NormFloat64() / 20
			in.Aim, in.Buttons = sim.Direction{X: int16(1000 * math.Cos(aims[seat])), Y: int16(1000 * math.Sin(aims[seat]))}, sim.Fire
		}
		scene.Clear()
		recorder.Tick(played, &scene, played.Step(lineup, &inputs, &scene))
	}
	name := func(round.Standing) string { return "veteran" }
	recorded, err := recorder.Finish(played.Result(time.Now(), time.Now(), name), name)
	if err == nil && recorded.Length() != time.Hour {
		err = errors.New("the round ended early")
	}
	must(tb, err)
	return recorded
}

func (h *history) startLeagues(tb testing.TB, binary string) {
	server := host.Spawn(tb, binary, "--data", h.dir, "--max-per-ip", "0")
	defer server.Stop()
	as := func(veteran int, requests func(ask func(protocol.Action, proto.Message))) {
		c, err := client.Dial(tb.Context(), server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
		must(tb, err)
		defer c.Close()
		ask := func(action protocol.Action, message proto.Message) {
			_, err := c.Ask(tb.Context(), action, message, nil)
			must(tb, err)
		}
		ask(protocol.ActionHello, &protocol.Hello{Token: veteranToken(veteran)})
		requests(ask)
	}
	for veteran := range veterans {
		as(veteran, func(ask func(protocol.Action, proto.Message)) {
			for number := range leagues {
				if veteran == 0 {
					ask(protocol.ActionCreateTournament, &protocol.CreateTournament{Name: league(number), Format: "league", Seconds: 1})
				}
				ask(protocol.ActionJoin, &protocol.Join{Tournament: league(number)})
			}
		})
	}
	as(0, func(ask func(protocol.Action, proto.Message)) {
		for number := range leagues {
			ask(protocol.ActionOrderTournament, &protocol.OrderTournament{Tournament: league(number), Order: "start"})
		}
	})
}
