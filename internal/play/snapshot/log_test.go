package snapshot

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// play returns a snapshot of each of a round's first seconds, with random inputs.
func play(id int64, seconds int, random *rand.Rand) (snaps []*Room) {
	game := tanks.Game()
	played := round.New(&game, round.Setup{ID: id, Room: spec.Room{Name: "den", Options: spec.Defaults(&game)}, Map: game.Maps[0]})
	var scene sim.Scene
	for range seconds {
		for range game.TickRate {
			move := sim.Direction{X: int16(random.Int()), Y: int16(random.Int())}
			scene.Clear()
			played.Step(round.Lineup{1: {Player: round.Player{ID: 7}}}, &sim.BySeat[sim.Input]{1: {Seq: random.Uint32(), Move: move, Aim: move, Lag: 3, Buttons: sim.Fire}}, &scene)
		}
		state := &State{Room: played.Setup().Room, Phase: room.Playing, Arrivals: random.IntN(2), Players: []Player{{Seat: 1}}, Round: new(Round)}
		snap := &Room{State: state, Clock: Clock{Time: time.Unix(int64(len(snaps)), 0).UTC(), Tick: uint32(len(snaps))}}
		snap.SetJournal(played.Journal())
		snaps = append(snaps, snap)
	}
	return snaps
}

func TestALogAlwaysReadsAsItsLastSnapshotAndItsUnforwardedReports(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var writer Writer
	var entries [][]byte
	var waiting []Report
	replaced := 0
	for i, snap := range slices.Concat(play(1, maxEntries+5, random), play(2, 5, random)) {
		kill, forwarded := room.Report{Kill: &room.Kill{Match: snap.Match(), Seq: i}}, i%maxEntries == 0 || random.IntN(3) == 0
		entry := writer.Next(snap, false).Add([]room.Report{kill}, forwarded)
		if forwarded {
			waiting = nil
		}
		if entry.Replaces() {
			entries = nil
			replaced++
		}
		entries, waiting = append(entries, entry.Encode()), append(waiting, NewReport(kill))

		log, err := Read(entries)
		check(t, err)
		if !reflect.DeepEqual(log.Room, snap) || !reflect.DeepEqual(log.Reports, waiting) {
			t.Fatalf("after entry %d the log has\n%+v\nand not\n%+v", i, log.Room, snap)
		}
	}
	if replaced < 2 {
		t.Errorf("the log began afresh only %d times", replaced)
	}
	log, err := Read(append(entries, (&Entry{Closed: true}).Encode()))
	if err != nil || log.Room != nil || len(log.Reports) != len(waiting) {
		t.Errorf("a closed room's log is %+v, %v", log, err)
	}
}

func FuzzRead(f *testing.F) {
	var writer Writer
	snaps := play(1, 2, rand.New(rand.NewPCG(1, 2)))
	f.Add(writer.Next(snaps[0], false).Encode(), writer.Next(snaps[1], true).Encode())
	f.Add([]byte(`{"closed":true,"reports":[{"result":{}}]}`), []byte(`{"state":{"players":[{"seat":99}]}}`))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		log, err := Read([][]byte{first, second})
		if err != nil {
			return
		}
		for _, report := range log.Reports {
			report.Restore(nil, nil).Match()
		}
		if log.Room == nil {
			return
		}
		log.Room.ShiftGuests()
		again, err := Read([][]byte{new(Writer).Next(log.Room, true).Encode()})
		if err != nil || !slices.Equal(again.Room.Inputs, log.Room.Inputs) {
			t.Fatalf("what was read does not read again: %v", err)
		}
	})
}

func TestADamagedEntryLeavesTheRoundSoFarAsAResult(t *testing.T) {
	snap := play(1, 1, rand.New(rand.NewPCG(1, 2)))[0]
	snap.CutShort, snap.Unreported = &round.Result{ID: 1, Room: spec.Room{Rated: true}}, []room.Kill{{Match: 1, Seq: 1}}
	log, err := Read([][]byte{new(Writer).Next(snap, false).Encode(), []byte(`{"ticks":`)})
	if err == nil || log.Room != nil || len(log.Reports) != 2 || log.Reports[0].Kill.Seq != 1 || log.Reports[1].Result.Round.Room.Rated {
		t.Errorf("the log is %+v, %v", log, err)
	}
}
