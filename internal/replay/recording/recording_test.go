package recording_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/delta"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// everyMode has a round of each that is longer than one part.
func everyMode() (all []session) {
	for _, game := range []sim.Game{tanks.Game(), snakes.Game()} {
		for i, mode := range game.Modes {
			s := session{game: game, options: spec.Options{Mode: mode.Name, RoundTime: 20 * time.Second}, people: 2, bots: 4, seed: uint64(i)}
			if mode.Cooperative {
				s.bots = 0
			}
			all = append(all, s)
		}
	}
	return all
}

func copyOf(scene *sim.Scene) sim.Scene {
	kept := *scene
	kept.Board.Pixels, kept.Entities = slices.Clone(scene.Board.Pixels), slices.Clone(scene.Entities)
	kept.Labels, kept.Events = slices.Clone(scene.Labels), slices.Clone(scene.Events)
	return kept
}

func sameScene(a, b *sim.Scene) bool {
	return a.Scores == b.Scores && a.Terrain == b.Terrain && a.Sides == b.Sides &&
		slices.Equal(a.Entities, b.Entities) && slices.Equal(a.Events, b.Events) && slices.Equal(a.Labels, b.Labels) &&
		a.Board.Width == b.Board.Width && bytes.Equal(a.Board.Pixels, b.Board.Pixels) && slices.Equal(a.Board.Palette, b.Board.Palette)
}

func TestEveryFrameComesBackAsItWasSeen(t *testing.T) {
	for _, s := range everyMode() {
		t.Run(s.String(), func(t *testing.T) {
			var live []delta.Frame
			kills := 0
			r := read(t, s.record(t, func(r *round.Round, scene *sim.Scene, killed []sim.Kill) {
				frame := delta.Frame{Scene: copyOf(scene), TicksLeft: r.TicksLeft(), TeamPoints: r.TeamPoints()}
				for seat := range s.people + s.bots {
					standing := r.Standing(sim.Seat(seat + 1))
					frame.Seats[seat+1] = delta.Seat{Player: seat + 1, Kills: standing.Kills, Deaths: standing.Deaths, Place: standing.Place}
				}
				live, kills = append(live, frame), kills+len(killed)
			}))
			if r.Frames != len(live) || len(r.Kills) != kills {
				t.Fatalf("%d frames and %d kills, want %d and %d", r.Frames, len(r.Kills), len(live), kills)
			}
			cursor, frame := r.Cursor(), new(delta.Frame)
			order := make([]int, r.Frames)
			for i := range order {
				order[i] = i
			}
			for _, i := range append(order, rand.New(rand.NewPCG(1, 2)).Perm(r.Frames)[:10]...) {
				if err := cursor.Read(i, frame); err != nil {
					t.Fatal(err)
				}
				if r.Repainted {
					s.game.Repaint(&frame.Scene, sim.Mode{Teams: r.Mode.Teams})
				}
				if want := &live[i]; !sameScene(&frame.Scene, &want.Scene) || frame.Seats != want.Seats || frame.TicksLeft != want.TicksLeft || frame.TeamPoints != want.TeamPoints {
					t.Fatalf("frame %d is\n%+v, want\n%+v", i, frame, want)
				}
			}
		})
	}
}

func TestAFullRoundTakesAtMost200KB(t *testing.T) {
	if size := len(fullRounds["tanks-people"].record(t)); size > 200_000 {
		t.Errorf("it takes %d bytes", size)
	}
}

func TestAJournalGivesTheSameFileAsWatching(t *testing.T) {
	game, _ := parlour.Game()
	for _, s := range []session{everyMode()[0], {game: game, options: spec.Options{RoundTime: time.Minute}, people: 2}} {
		played := s.play(func(*round.Round, *sim.Scene, []sim.Kill) {})
		file, err := recording.FromJournal(&s.game, played.Journal(), resultOf(played), nameOf)
		if err != nil || !bytes.Equal(file, s.record(t)) {
			t.Errorf("%v: the files differ, %v", s, err)
		}
	}
}

func TestSecretsAndLongWaitsAreLeftOut(t *testing.T) {
	game, _ := parlour.Game()
	s := session{game: game, options: spec.Options{RoundTime: 3 * time.Minute}, people: 2}
	secrets := 0
	r := read(t, s.record(t, func(r *round.Round, scene *sim.Scene, _ []sim.Kill) {
		own := new(sim.Scene)
		if scene != nil {
			r.PaintFor(1, own, scene)
			secrets += strings.Count(fmt.Sprint(own.Labels), "秘密")
		}
	}))
	if secrets == 0 || r.Length() > 150*time.Second {
		t.Errorf("the player saw %d secrets, and the recording lasts %v", secrets, r.Length())
	}
	cursor, frame := r.Cursor(), new(delta.Frame)
	for i := range r.Frames {
		if err := cursor.Read(i, frame); err != nil || len(frame.Labels) == 0 || strings.Contains(fmt.Sprint(frame.Labels), "秘密") {
			t.Fatalf("frame %d has %v, %v", i, frame.Labels, err)
		}
	}
}

func TestANameIsKeptInOnePlaceAndAPrivateRoomsNowhere(t *testing.T) {
	r := read(t, everyMode()[0].record(t))
	nemeses := 0
	for _, p := range r.Players {
		for _, figure := range p.Figures {
			if figure.Name == round.Nemesis && figure.Value == "" && r.Player(figure.Player) != nil {
				nemeses++
			} else if strings.Contains(figure.Value, "player") {
				t.Errorf("%s has the figure %v", p.Name, figure)
			}
		}
	}
	if nemeses == 0 || r.Room != "" {
		t.Errorf("%d nemeses, in the room %q", nemeses, r.Room)
	}
}
