package rooms_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func soloGames() []sim.Game {
	game := testGames()[0]
	game.Modes = append(game.Modes,
		sim.Mode{Name: "run", Cooperative: true, Seats: 1, Closed: true, Countdown: time.Second},
		sim.Mode{Name: "school", Cooperative: true, Seats: 1, Tutorial: true})
	game.Unsuited = func(mode sim.Mode, arena sim.Map) string {
		if mode.Name == "run" && arena.Name == "south" {
			return "it has no track"
		}
		return ""
	}
	return []sim.Game{game}
}

func inMode(mode string) room.Request {
	return room.Request{Options: spec.Options{Game: "duel", Mode: mode}}
}

func TestASoloRunIsInNoListAndNoQuickMatch(t *testing.T) {
	inWorldWith(t, soloGames(), func(w *world) {
		ada, bob := w.join("ada", inMode("run")), w.join("bob", inMode("run"))
		byPublicName := inMode("run")
		byPublicName.Room = "duel-7"
		eve := w.join("eve", byPublicName)
		want(w, "a room each", len(w.rooms()), 3)
		for _, info := range w.rooms() {
			want(w, info.Name+" is public, or rated", !room.IsSoloName(info.Name) || info.Listed || info.Rated, false)
		}
		eve.Close()
		watching := inMode("run")
		watching.Watch = true
		want(w, "watching any run", codeOf(w.enter("kim").Join(watching)), "no_room")

		own := ada.where()
		want(w, "asking for the mode again", ada.join(inMode("run")).where(), own)
		want(w, "a friend who has the name", w.join("joe", room.Request{Room: bob.where(), Watch: true}).where(), bob.where())
		want(w, "a quick match from there", ada.join(inMode("")).where(), "duel-1")
		want(w, "its mode", ada.info().Mode.Name, "ffa")

		back := inMode("run")
		back.Room = own
		want(w, "the closed room, in no mode", codeOf(w.enter("sam").Join(room.Request{Room: own})), "no_room")
		want(w, "the way back to the closed room", ada.join(back).info().Mode.Name, "run")
		w.advance(2 * time.Second)
		want(w, "playing", ada.frame().Room.Phase == room.Playing && !ada.me().Benched, true)
	})
}

func TestATutorialWaitsAtItsEnd(t *testing.T) {
	inWorldWith(t, soloGames(), func(w *world) {
		ada := w.join("ada", inMode("school"))
		w.advance(time.Second)
		want(w, "map", ada.info().Map, "")
		ada.tap(sim.Input{Buttons: finish})
		w.advance(30 * time.Second)
		want(w, "after half a minute", ada.frame().Room.Phase, room.Results)
		ada.Ready(true)
		w.advance(time.Second)
		want(w, "then", ada.frame().Room.Phase, room.Playing)
	})
}

func TestAModeIsPlayedOnlyOnTheMapsThatSuitIt(t *testing.T) {
	inProcessWith(t, soloGames(), func(w *world) {
		for mode, reason := range map[string]string{
			"run":    "The map south cannot be played in the mode run: it has no track. Choose from: north.",
			"school": "The mode school has an arena of its own",
		} {
			request := inMode(mode)
			request.Options.Map = "south"
			if err := w.hub.Check(request); codeOf(err) != "bad_option" || !strings.HasPrefix(err.Error(), reason) {
				t.Errorf("%s: %v", mode, err)
			}
		}
		ada := w.join("ada", inMode("run"))
		for range 3 {
			w.advance(2 * time.Second)
			ada.tap(sim.Input{Buttons: finish})
			ada.Ready(true)
		}
		_, results := w.stored()
		want(w, "rounds", len(results), 3)
		want(w, "one was on the other map", slices.ContainsFunc(results, func(r room.Result) bool { return r.Round.Map != "north" }), false)
	})
}
