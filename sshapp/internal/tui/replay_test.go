package tui

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func samplePlayer(t *testing.T, name string, at time.Duration) *playback.Player {
	r, err := recording.ReadFile("../../../internal/replay/recording/testdata/" + name + recording.Extension)
	if err != nil {
		t.Fatal(err)
	}
	player, err := playback.New(r, []sim.Game{tanks.Game()}, at)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func TestReplayScreens(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, player := w.menu("ada"), samplePlayer(t, "tanks-ffa", 12*time.Second)
		player.ID, player.Wake = "k7m2p9x4q8r3t6w5", ada.visit.Nudge
		w.must(player.Pause(true))
		ada.visit.Send(room.Event{Kind: room.Custom, Payload: player})
		w.pass(aTick)
		ada.press("3")
		ada.golden("replay")
		ada.press("s")
		ada.sees("replay k7m2p9x4q8r3t6w5 --at 0:12", "/?replay=k7m2p9x4q8r3t6w5&at=0:12")
		ada.press("g")
		ada.sees("as a GIF", "gif k7m2p9x4q8r3t6w5 > k7m2p9x4q8r3t6w5.gif", "/api/replays/k7m2p9x4q8r3t6w5.gif")
		ada.golden("replay-gif")
		ada.press(esc, left, ",", up, up)
		ada.sees("paused 4x", "0:06.96")
		ada.press("?")
		ada.golden("replay-help")
		for _, size := range []Size{{200, 60}, {40, 10}, {80, 23}} {
			ada.resize(size.Width, size.Height)
			ada.press("?", "n", "p", tab, tab, "8", ".")
		}
		ada.press(" ")
		w.pass(10 * time.Second)
		ada.resize(80, 24)
		ada.golden("replay-results")
		ada.press(esc)
		ada.sees("Test Arcade")
	})
}

func TestTheResultsAndTheProfileLeadToAReplay(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{Room: "den", Options: spec.Options{RoundTime: 20 * time.Second}})
		w.pass(21 * time.Second)
		ada.press("v")
		ada.sees("replay", "next kill", " ada")
		if _, inRoom := ada.visit.Room(); inRoom {
			t.Error("she still has her seat")
		}
		ada.press(esc)
		w.pass(time.Second)
		if info, _ := ada.visit.Room(); info.Name != "den" || info.Options.RoundTime != 20*time.Second {
			t.Errorf("leaving the replay led to %+v", info)
		}
		ada.visit.Leave()
		w.pass(aTick)
		ada.choose("Profile")
		ada.press("v", enter)
		ada.sees("next kill", " ada")
		ada.press(esc)
		ada.sees("recent matches")
	})
}

func TestAReplayOfAQuickMatchLeadsBackToOneLikeIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{Options: spec.Options{Seats: 1, RoundTime: 20 * time.Second}})
		w.pass(21 * time.Second)
		ada.press("v")
		ada.sees("next kill")
		stranger := w.member("bob")
		w.must(stranger.Join(room.Request{Options: spec.Options{Mode: "ctf"}}))
		ada.press(esc)
		w.pass(time.Second)
		if info, _ := ada.visit.Room(); info.Options.Seats != 1 || info.Mode.Name != "ffa" {
			t.Errorf("leaving the replay led to %+v", info)
		}
	})
}

func TestABracketLeadsToItsReplays(t *testing.T) {
	inWorld(t, func(w *world) {
		olga := w.withCup(bracket.Plan{Options: spec.Options{RoundTime: 20 * time.Second}}, 0)
		for _, name := range []string{"ada", "bob"} {
			w.must(request.EnterTournament.Do(w.Context(), w.member(name), "cup"))
		}
		w.must(request.OrderTournament.Do(w.Context(), olga.visit, &protocol.OrderTournament{Tournament: "cup", Order: "start"}))
		w.pass(2 * time.Minute)
		olga.press(enter)
		olga.choose("Watch the replay of round 2")
		olga.sees("next kill", " ada", " bob")
		olga.press(esc)
		olga.sees("Match 1")
	})
}

func TestACastShowsTheRoundAndEndsOnItsResults(t *testing.T) {
	for _, name := range []string{"tanks-ctf", "snakes-battle"} {
		var cast bytes.Buffer
		player := samplePlayer(t, name, 0)
		if err := WriteCast(t.Context(), player, &cast); err != nil {
			t.Fatal(err)
		}
		var head struct{ Version, Width, Height int }
		lines := json.NewDecoder(&cast)
		if err := lines.Decode(&head); err != nil || head.Version != 2 {
			t.Fatalf("%s begins with %+v, %v", name, head, err)
		}
		terminal, last, events := vt.NewEmulator(head.Width, head.Height), 0.0, 0
		for ; lines.More(); events++ {
			var at float64
			var kind, text string
			if err := lines.Decode(&[]any{&at, &kind, &text}); err != nil || at < last || kind != "o" {
				t.Fatalf("%s has an event %q at %v after %v, %v", name, kind, at, last, err)
			}
			last = at
			_, _ = io.WriteString(terminal, text)
		}
		if screen := terminal.String(); events < player.Frames/2 || last < player.Length().Seconds() || !strings.Contains(screen, "Results") || strings.Contains(screen, "Esc") {
			t.Errorf("%s ends after %d events and %v s with\n%s", name, events, last, screen)
		}
	}
}

func TestAReplayHasItsGamesLandmarks(t *testing.T) {
	if samplePlayer(t, "tanks-ffa", 0).Room().Game.Landmarks == nil {
		t.Error("a small window would point to rare pixels")
	}
}

func TestAFileThatEndsAtOnceLeavesNoAnswerForTheShell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, typed := io.Pipe()
		defer typed.Close()
		player, done := samplePlayer(t, "tanks-ffa", 0), make(chan error, 1)
		go func() {
			done <- PlayFile(t.Context(), player, in, io.Discard, screen.Look{Depth: screen.Colors256}, func() Size { return Size{80, 24} })
		}()
		for _, text := range []string{ctrlC, "\x1b[6;20;9t", "\x1b[2;1R"} {
			if len(done) > 0 {
				t.Fatalf("ended before %q", text)
			}
			_, _ = io.WriteString(typed, text)
			time.Sleep(aTick)
		}
		if len(done) == 0 {
			t.Error("did not end with the answers")
		}
	})
}
