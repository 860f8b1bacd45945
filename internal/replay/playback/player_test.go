package playback_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func sample(t *testing.T, name string) *recording.Recording {
	r, err := recording.ReadFile("../recording/testdata/" + name + recording.Extension)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// A viewer has a clock of its own, and the 600 frames of a round of tanks.
type viewer struct {
	*playback.Player
	t     *testing.T
	now   time.Time
	frame *room.Frame
	kills int
}

func watch(t *testing.T, at time.Duration) *viewer {
	player, err := playback.New(sample(t, "tanks-ffa"), []sim.Game{tanks.Game()}, at)
	if err != nil {
		t.Fatal(err)
	}
	return (&viewer{Player: player, t: t, now: time.Unix(0, 0)}).after(0, nil)
}

// after takes the outcome of an order, and looks every 10 ms for a while.
func (v *viewer) after(d time.Duration, err error) *viewer {
	v.t.Helper()
	for end := v.now.Add(d); ; v.now = v.now.Add(10 * time.Millisecond) {
		frame, kills, frameErr := v.Frame(v.now)
		if err = errors.Join(err, frameErr); err != nil {
			v.t.Fatal(err)
		}
		if v.frame != nil && frame != v.frame && frame.Tick <= v.frame.Tick {
			v.t.Fatalf("tick %d follows %d", frame.Tick, v.frame.Tick)
		}
		v.frame, v.kills = frame, v.kills+len(kills)
		if !v.now.Before(end) {
			return v
		}
	}
}

func (v *viewer) isAt(frame int) {
	v.t.Helper()
	if got := v.Status().Frame; got != frame || frame < v.Frames && v.frame.TicksLeft != v.Frames-1-frame {
		v.t.Fatalf("at frame %d with %d ticks left, want frame %d", got, v.frame.TicksLeft, frame)
	}
}

func TestEverySpeedKeepsTimeAndMissesNoKill(t *testing.T) {
	for speed := playback.Slowest; speed <= playback.Fastest; speed *= 2 {
		v := watch(t, 0)
		v.SetSpeed(speed)
		v.after(2*time.Second, nil).isAt(15 * int(speed))
		if v.frame.Tick != 62 {
			t.Errorf("at %v, two seconds reach tick %d", speed, v.frame.Tick)
		}
		v.after(80*time.Second/time.Duration(speed), nil).isAt(v.Frames)
		if v.kills == 0 || v.kills != len(v.Kills) || v.frame.Room.Phase != room.Results || v.frame.Result.Standings[0].Name != v.Players[0].Name {
			t.Errorf("at %v: %d of %d kills, and the result %+v", speed, v.kills, len(v.Kills), v.frame.Result)
		}
	}
}

func TestNextKillPassesNoneAndStopsAtTheLast(t *testing.T) {
	v := watch(t, 0)
	v.Kills = []recording.Kill{{Frame: 40}, {Frame: 45}, {Frame: 45}, {Frame: 100}, {Frame: 400}}
	v.after(0, v.Pause(true))
	for _, frame := range []int{25, 30, 40, 340, 340} {
		v.after(0, v.NextKill()).isAt(frame)
	}
	v.after(0, v.Seek(398))
	v.after(0, v.NextKill()).isAt(398)

	v.Kills = nil // as in a race
	v.after(0, v.NextKill()).isAt(398)
	v.after(0, v.PreviousKill()).isAt(398)
}

func TestAPlayerStartsPausedAtAnyFrameOrAtTheResults(t *testing.T) {
	for at, frame := range map[time.Duration]int{0: 0, 10033 * time.Millisecond: 301, time.Hour: -1} {
		v := watch(t, 0)
		v.StartPaused(at)
		if frame < 0 {
			frame = v.Frames
		}
		v.after(5*time.Second, nil).isAt(frame)
	}
}

func TestOrders(t *testing.T) {
	v := watch(t, 10*time.Second)
	v.isAt(300)
	v.after(5*time.Second, v.Toggle()).isAt(300)
	v.after(time.Second, v.Step(true)).isAt(301)
	v.after(0, errors.Join(v.Step(false), v.Step(false))).isAt(299)
	v.after(0, v.Skip(-1000)).isAt(0)
	v.after(0, v.Seek(v.Kills[0].Frame))
	first := v.Kills[1].Frame
	v.after(0, v.NextKill()).isAt(first - 60)
	v.after(2*time.Second, v.Toggle()).isAt(first)
	if v.kills == 0 || len(v.KillsSoFar()) != 2 {
		t.Errorf("%d kills were seen, and %d have happened", v.kills, len(v.KillsSoFar()))
	}
	v.after(0, v.PreviousKill()).isAt(first - 60)
	v.after(time.Second, v.Seek(1<<30)).isAt(v.Frames)
	v.after(time.Second, v.Toggle()).isAt(30)
	for times, want := range map[int]string{9: "8x", -9: "0.25x"} {
		v.Faster(times)
		if v.Status().Speed.String() != want {
			t.Errorf("the speed is %v, want %s", v.Status().Speed, want)
		}
	}
	v.MayJump = func() error { return errors.New("no") }
	if v.Seek(0) == nil {
		t.Error("a jump was not refused")
	}
	v.after(0, nil).isAt(30)
	watch(t, 1<<62).isAt(599)
}

func TestAReplayNeedsItsGameOnlyToRepaint(t *testing.T) {
	if _, err := playback.New(sample(t, "tanks-ffa"), nil, 0); err == nil || !strings.Contains(err.Error(), "the game tanks") {
		t.Errorf("tanks: %v", err)
	}
	player, err := playback.New(sample(t, "snakes-race"), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	if frame, _, err := player.Frame(time.Now()); err != nil || len(frame.Board.Pixels) == 0 {
		t.Errorf("snakes: %v", err)
	}
}

func TestParseMoment(t *testing.T) {
	for text, want := range map[string]time.Duration{"": 0, "83": 83000, "1:23": 83000, "1:23.5": 83500, "1m23s": 83000, "-1s": -1, "1:": -1, "soon": -1} {
		if at, err := playback.ParseMoment(text); (err != nil) != (want < 0) || err == nil && at != want*time.Millisecond {
			t.Errorf("%q is %v, %v", text, at, err)
		}
	}
}
