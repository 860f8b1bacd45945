// Package rules takes a fingerprint of how a mode plays on a map, so that a board has only runs that compare.
//
// Nobody declares it, so nobody can forget to change it. It is a hash of the map, the clock, and
// what happens in two test rounds: one played by the game's best bot, and one by random keys.
// It is stored, so a change to how it is computed starts every board anew.
package rules

import (
	"encoding/binary"
	"fmt"
	"hash"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// How long the test rounds last, at most. A daily board is soon gone, and gets a shorter test.
const (
	lastingTest = 5 * time.Minute
	dailyTest   = time.Minute
)

// medalsLine is where a map says what earns its medals, which changes no run.
var medalsLine = regexp.MustCompile(`(?m)^[ \t]*medals\b.*\n?`)

type rulesKey struct {
	game  *sim.Game
	mode  string
	arena sim.Map
}

var knownRules sync.Map // of func() round.Rules, by rulesKey

// Of runs the game's code the first time that it is asked of a game, mode and map.
func Of(game *sim.Game, mode sim.Mode, arena sim.Map) round.Rules {
	key := rulesKey{game, mode.Name, arena}
	known, found := knownRules.Load(key)
	if !found {
		known, _ = knownRules.LoadOrStore(key, sync.OnceValue(func() round.Rules { return testRules(game, mode, arena) }))
	}
	return known.(func() round.Rules)()
}

func testRules(game *sim.Game, mode sim.Mode, arena sim.Map) round.Rules {
	setup := round.Setup{Room: spec.Room{Options: spec.Options{Mode: mode.Name, Bots: sim.Insane}.Complete(game)}, Map: arena, Seed: round.RecordsSeed}
	sum, length := fnv.New32a(), dailyTest
	if mode.Records {
		length = lastingTest
	}
	_, _ = fmt.Fprintf(sum, "%q %d %d %t", medalsLine.ReplaceAllString(arena.Text, ""), game.TickRate, setup.Room.RoundTime, mode.Timed) // a hash takes every write
	hashRound(sum, game, setup, round.BuiltIn, length)
	hashRound(sum, game, setup, round.Player{ID: 1}, length)
	return round.Rules(max(sum.Sum32(), 1))
}

func hashRound(sum hash.Hash, game *sim.Game, setup round.Setup, player round.Player, length time.Duration) {
	defer func() { _ = recover() }() // a game that fails here fails in its room too, which reports it
	var (
		r      = round.New(game, setup)
		lineup = round.Lineup{1: {Player: player}}
		random = rand.NewPCG(1, 1)
		inputs sim.BySeat[sim.Input]
		scene  sim.Scene
		data   []byte
	)
	for tick := 0; tick < int(length/time.Second)*game.TickRate && !r.Over(); tick++ {
		if tick%(1+game.TickRate/3) == 0 {
			inputs[1] = randomInput(random.Uint64())
		}
		if !r.Wait(lineup) {
			scene.Clear()
			r.Step(lineup, &inputs, &scene)
			data = appendPlay(data[:0], &scene)
			sum.Write(data)
		}
	}
}

func randomInput(bits uint64) sim.Input {
	part := func(shift int) int16 { return int16(uint8(bits>>shift))%3 - 1 }
	return sim.Input{Move: sim.Direction{X: part(0), Y: part(8)}, Aim: sim.Direction{X: part(16), Y: part(24)}, Buttons: sim.Buttons(bits >> 32)}
}

// appendPlay leaves out words and colours, and the picture of a game that has entities.
func appendPlay(data []byte, scene *sim.Scene) []byte {
	own := &scene.Scores[1]
	for _, value := range [...]int{own.Points, own.X, own.Y, own.Health} {
		data = binary.AppendVarint(data, int64(value))
	}
	for _, e := range scene.Entities {
		for _, value := range [...]int32{e.X, e.Y, e.VX, e.VY, e.Aim, e.Value, e.Timer, e.Count, e.Cooldown} {
			data = binary.AppendVarint(data, int64(value))
		}
	}
	if len(scene.Entities) == 0 {
		data = append(data, scene.Board.Pixels...)
	}
	return data
}
