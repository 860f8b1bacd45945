package people

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A fan keeps what a connection is sent, and may hold fire.
type fan struct {
	*arcade.Visit
	strong bool
	told   string
	status *protocol.TournamentStatus
}

func (f *fan) poll() {
	events, frame, _ := f.Poll(nil)
	frame.Release()
	for _, event := range events {
		if status, ok := event.Payload.(*protocol.TournamentStatus); ok {
			f.status = status
		}
		f.told += event.Text + "\n"
	}
	if f.strong {
		f.Input(sim.Input{Buttons: sim.Fire})
	}
}

func (f *fan) phase() room.Phase {
	info, _ := f.Room()
	return info.Phase
}

type final struct {
	*world
	ann, bob *fan
	fans     []*fan
}

// startFinal has ann, who will win, enter on the east edge, and bob on another.
func startFinal(w *world, bobs *node, bestOf int, more ...*fan) *final {
	t := w.t
	f := &final{world: w, ann: &fan{Visit: w.east.Player("ann"), strong: true}, bob: &fan{Visit: bobs.Player("bob")}}
	f.fans = append([]*fan{f.ann, f.bob}, more...)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("ann was told:\n%sand bob:\n%sThe bracket: %v", f.ann.told, f.bob.told, f.ann.status)
		}
	})
	site.Must(t, request.CreateTournament.Do(t.Context(), f.ann.Visit, bracket.Plan{Name: "cup", BestOf: bestOf}))
	site.Must(t, request.EnterTournament.Do(t.Context(), f.bob.Visit, "cup"))
	site.Must(t, request.EnterTournament.Do(t.Context(), f.ann.Visit, "cup"))
	start := &protocol.OrderTournament{Tournament: "cup", Order: "start"}
	site.Refused(t, request.OrderTournament.Do(t.Context(), f.bob.Visit, start), "not_organiser", "Only the organiser")
	site.Must(t, request.OrderTournament.Do(t.Context(), f.ann.Visit, start))
	return f
}

func (f *final) playUntil(what string, done func() bool) {
	f.t.Helper()
	f.until(what, func() bool {
		for _, each := range f.fans {
			each.poll()
		}
		return done()
	})
}

func (f *final) won(line string, rounds int) {
	f.t.Helper()
	f.playUntil(line, func() bool { return strings.Contains(f.bob.told, line) })
	f.playUntil("the bracket", func() bool { return f.ann.status.GetNote() == "You have won!" })
	site.Want(f.t, "stored rounds", f.home.Count("SELECT count(*) FROM matches"), rounds)
}

func TestATournamentIsPlayedFromEveryEdge(t *testing.T) {
	w := start(t)
	// Ann's newer connection is not the one by which she entered.
	spectator, idle := &fan{Visit: w.east.Arrive(site.Keyless())}, &fan{Visit: w.east.Player("ann")}
	f := startFinal(w, w.west, 1, spectator, idle)
	other := w.home.Player("ann")
	site.Must(t, request.FollowTournament.Do(t.Context(), spectator.Visit, request.Following{Name: "cup", Way: tournament.EveryMatch}))
	site.Refused(t, request.FollowTournament.Do(t.Context(), spectator.Visit, request.Following{Name: "nope", Way: tournament.EveryMatch}), "not_found", "")
	list, err := request.ListTournaments.Ask(t.Context(), spectator.Visit, nil)
	site.Must(t, err)
	site.Want(t, "the list", len(list.Tournaments), 1)

	f.playUntil("the round", func() bool { return f.ann.phase() == room.Playing && spectator.phase() == room.Playing })
	_, moved := other.Room()
	site.Want(t, "another connection was seated", moved || idle.phase() != "", false)
	f.won("ann has won cup!", 1)
	site.Want(t, "calls to the match", strings.Count(f.ann.told, "you play bob"), 1)
	f.playUntil("the spectator's bracket", func() bool { return spectator.status.GetTournament().GetWinner() == "ann" })
	site.Want(t, "the spectator is still watching", spectator.status.Watching, true)
	shown, err := w.west.Tournaments.Show(t.Context(), "cup")
	site.Must(t, err)
	site.Want(t, "the winner", shown.Winner, "ann")
}

func TestAnEdgeIsSentABracketsChangesWithoutAsking(t *testing.T) {
	w := start(t)
	ann, bob, cat := &fan{Visit: w.east.Player("ann")}, w.west.Player("bob"), w.west.Player("cat")
	site.Must(t, w.east.Tournaments.Create(t.Context(), w.east.Tournaments.ActorOf(ann.Presence), bracket.Plan{Name: "cup"}))
	site.Must(t, w.east.Tournaments.Follow(t.Context(), ann.Presence, "cup", tournament.OnlyBracket))
	calls, err := w.east.peer.Conn.SubscribeSync("hovershell.*.call.home.*")
	site.Must(t, errors.Join(err, w.east.peer.Conn.Flush()))
	sees := func(entrants int) {
		w.until("the entrants", func() bool {
			ann.poll()
			return len(ann.status.GetTournament().GetEntrants()) == entrants
		})
	}
	site.Must(t, w.west.Tournaments.Enter(t.Context(), bob.Presence, "cup"))
	sees(1)
	var asked []string
	for pending, _, _ := calls.Pending(); pending > 0; pending-- {
		call, err := calls.NextMsgWithContext(t.Context())
		site.Must(t, err)
		if _, name, found := strings.Cut(call.Subject, "tournament-"); found {
			asked = append(asked, name)
		}
	}
	site.Want(t, "the calls to the director", strings.Join(asked, " "), "enter")

	site.Must(t, calls.Unsubscribe())
	w.home.stop()
	w.home = w.add("home")
	site.Must(t, w.west.Tournaments.Enter(t.Context(), cat.Presence, "cup"))
	sees(2)
}

func TestALateResultStartsNoRound(t *testing.T) {
	w := start(t)
	late := make(chan room.Result, 8)
	w.late.Store(&late)
	f := startFinal(w, w.west, 1)
	f.playUntil("the result", func() bool { return len(late) == 1 })
	f.playUntil("the room to wait", func() bool { return f.ann.phase() == room.Waiting })
	idleUntil := time.Now().Add(2 * time.Second) // eight of the director's steps
	f.playUntil("the director to have had its chance", func() bool {
		site.Want(t, "the phase", f.ann.phase(), room.Waiting)
		return time.Now().After(idleUntil)
	})
	w.late.Store(nil)
	w.handOver(w.home, <-late)
	f.won("ann has won cup!", 1)
}

func TestARoundCountsThatEndsWhileTheHomeIsAway(t *testing.T) {
	w := start(t)
	f := startFinal(w, w.west, 3)
	f.playUntil("the round", func() bool { return f.ann.phase() == room.Playing })
	w.home.stop()
	f.playUntil("its end", func() bool { return f.ann.phase() == room.Results })
	site.Refused(t, site.Err(request.ListTournaments.Ask(t.Context(), f.ann.Visit, nil)), "unavailable", "Nobody forfeits")
	w.home = w.add("home")
	f.won("ann wins 2-0", 2)
}

func TestARoundGoesOnWhenItsNodeIsLost(t *testing.T) {
	w := start(t)
	f := startFinal(w, w.home, 1)
	f.playUntil("the round", func() bool { return f.ann.phase() == room.Playing })
	w.add("spare")
	w.cutOff(w.west)
	f.won("ann has won cup!", 1)
}

func TestOnlyAPlayerWhoCouldComeForfeits(t *testing.T) {
	const noShowTime = 3 * time.Second
	w := startWaiting(t, noShowTime)
	ann, bob := w.east.Player("ann"), w.home.Player("bob")
	site.Must(t, request.CreateTournament.Do(t.Context(), bob, bracket.Plan{Name: "cup"}))
	site.Must(t, errors.Join(request.EnterTournament.Do(t.Context(), bob, "cup"), request.EnterTournament.Do(t.Context(), ann, "cup")))
	w.lists(w.home, "ann", "bob")
	w.cutOff(w.east)
	w.lists(w.home, "bob")
	site.Must(t, request.OrderTournament.Do(t.Context(), bob, &protocol.OrderTournament{Tournament: "cup", Order: "start"}))
	progress := func() string {
		shown, err := w.home.Tournaments.Show(t.Context(), "cup")
		site.Must(t, err)
		return shown.Matches[0].Progress
	}
	waitOut := func() {
		end := time.Now().Add(2 * noShowTime)
		w.until("twice the time to come", func() bool { return time.Now().After(end) })
	}
	waitOut()
	site.Want(t, "with an edge cut off", progress(), "waiting for its players")

	w.cutOff(w.home)
	ann.Close()
	w.east.link.Resume()
	waitOut()
	site.Want(t, "with the home cut off", progress(), "waiting for its players")
	w.home.link.Resume()
	w.until("the forfeit of someone who has left", func() bool { return progress() == "bob wins by forfeit" })
}

func TestAnEdgeFollowsALeagueThatIsChangedCancelledAndMadeAgain(t *testing.T) {
	w := start(t)
	ann, watcher := w.west.Player("ann"), &fan{Visit: w.east.Player("bob")}
	order := func(name string) {
		site.Must(t, request.OrderTournament.Do(t.Context(), ann, &protocol.OrderTournament{Tournament: "cup", Order: name}))
	}
	sees := func(progress string, matches int) {
		t.Helper()
		w.until(progress, func() bool {
			watcher.poll()
			return watcher.status.GetTournament().GetProgress() == progress && len(watcher.status.Tournament.Matches) == matches
		})
	}
	site.Must(t, request.CreateTournament.Do(t.Context(), ann, bracket.Plan{Name: "cup"}))
	site.Must(t, request.FollowTournament.Do(t.Context(), watcher.Visit, request.Following{Name: "cup"}))
	site.Must(t, request.ChangeTournament.Do(t.Context(), ann, bracket.Plan{Name: "cup", Format: bracket.League}))
	for i := range 12 {
		entrant := w.home.Player(fmt.Sprint("cog", i))
		site.Must(t, request.EnterTournament.Do(t.Context(), entrant, "cup"))
		entrant.Close()
	}
	order("start")
	order("pause")
	sees("paused", 66)

	fetches, err := w.east.peer.Conn.SubscribeSync("hovershell.*.call.home.tournament-fetch")
	site.Must(t, errors.Join(err, w.east.peer.Conn.Flush()))
	for range 3 {
		shown, err := w.east.Tournaments.Show(t.Context(), "cup")
		site.Must(t, err)
		site.Want(t, "matches", len(shown.Matches), 66)
	}
	site.Must(t, w.east.peer.Conn.Flush())
	fetched, _, _ := fetches.Pending()
	site.Want(t, "times that the matches were fetched", fetched, 1)

	order("cancel")
	sees("cancelled", 66)
	site.Must(t, request.CreateTournament.Do(t.Context(), ann, bracket.Plan{Name: "cup"}))
	sees("open, 0 entrants", 0)
}

func TestAMatchWaitsForARatedRoundOnAnotherEdge(t *testing.T) {
	w := start(t)
	endless := site.Push
	endless.RoundTime = time.Hour
	for _, n := range []*node{w.home, w.east, w.west} {
		n.Hub.SetGames([]sim.Game{endless})
	}
	playing, stranger := &fan{Visit: w.home.Player("bob")}, &fan{Visit: w.east.Player("cat")}
	site.Must(t, errors.Join(playing.Join(room.Request{}), stranger.Join(room.Request{})))
	w.until("the rated round", func() bool {
		info, _ := playing.Room()
		return info.Phase == room.Playing && info.Players == 2
	})
	f := startFinal(w, w.west, 1, playing, stranger)
	f.playUntil("the excuse", func() bool { return strings.Contains(playing.told, "It waits until this round ends") })
	f.playUntil("the rival's note", func() bool { return strings.Contains(f.ann.status.GetNote(), "in a rated round") })
	site.Want(t, "bob's other connection is called meanwhile", f.bob.phase(), "")
	site.Want(t, "bob's rated round", playing.phase(), room.Playing)
	stranger.Leave()
	f.playUntil("the match, once bob has nothing to lose", func() bool { return f.ann.phase() == room.Playing })
}
