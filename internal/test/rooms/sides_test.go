package rooms_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func (c *client) team() sim.Team { return c.info().Mode.Team(c.seat()) }

// sides counts the people and the bots of blue, and then those of red.
func sides(frame *room.Frame) (counts [2][2]int) {
	for seat, p := range frame.Players {
		if p.Name != "" {
			counts[frame.Room.Mode.Team(sim.Seat(seat))-sim.Blue][map[bool]int{true: 1}[p.Bot]]++
		}
	}
	return counts
}

func TestFriendsMayAllTakeOneSideAgainstBots(t *testing.T) {
	inWorld(t, func(w *world) {
		teams := room.Request{Room: "club", Options: spec.Options{Mode: "teams"}}
		friends := []*client{w.join("ada", teams), w.join("bob", club), w.join("eve", club)}
		ada, bob := friends[0], friends[1]
		for _, friend := range friends {
			want(w, "/side", friend.order("side blue"), "")
		}
		want(w, "a side in mid-round", bob.team(), sim.Red)
		w.advance(time.Minute + 15*time.Second)
		want(w, "sides", sides(ada.frame()), [2][2]int{{3, 0}, {0, 3}})
		ada.order("set bots 4")
		ada.order("restart")
		want(w, "sides with four bots", sides(ada.frame()), [2][2]int{{3, 0}, {0, 4}})
		want(w, "no such side", ada.order("side green"), "bad_command")
		want(w, "a mode without sides", w.join("kim", room.Request{}).order("side red"), "bad_command")
	})
}

func TestAnInvitedFriendJoinsTheInvitersSideWhereTheyCan(t *testing.T) {
	inWorld(t, func(w *world) {
		public := room.Request{Options: spec.Options{Mode: "teams"}}
		ada := w.join("ada", public)
		invited := room.Request{Room: ada.where(), Side: ada.team()}
		bob := w.join("bob", invited)
		want(w, "the friend's side", bob.team(), ada.team())
		w.join("stranger", public)
		want(w, "a second friend, with the other side behind", w.join("eve", invited).team() == ada.team(), false)
		w.advance(time.Minute + 15*time.Second)
		want(w, "the friend's side in the next round", bob.team(), ada.team())
	})
}

func TestPublicRoomsStartEachRoundBalanced(t *testing.T) {
	for seed := range uint64(200) {
		seeded(t, seed, func(w *world) {
			random := rand.New(rand.NewPCG(seed, 0))
			stays := w.join("stays", room.Request{Options: spec.Options{Mode: "teams", RoundTime: 5 * time.Second}})
			for i := range 1 + random.IntN(7) {
				c := w.join(fmt.Sprint("p", i), room.Request{Room: stays.where(), Side: sim.Team(random.IntN(3))})
				c.order("side " + []string{"blue", "red", "any"}[random.IntN(3)])
				if random.IntN(4) == 0 {
					c.Leave()
				}
			}
			w.advance(18 * time.Second)
			s := sides(stays.frame())
			all, people := s[0][0]+s[0][1]-s[1][0]-s[1][1], s[0][0]-s[1][0]
			if onlyBotsAgainst := min(s[0][0], s[1][0]) == 0; all*all > 1 || !onlyBotsAgainst && people*people > 1 {
				t.Errorf("seed %d: people and bots by side: %v", seed, s)
			}
		})
	}
}
