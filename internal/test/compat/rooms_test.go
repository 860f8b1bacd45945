package compat

import (
	"encoding/json"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

// A namedRoom is locked and empty, and has a round behind it.
type namedRoom struct {
	name          string
	owner, member account
	// players are their connections to the release.
	players []*player
	// status is the last that the release showed, and replay is the ID of the round's.
	status *protocol.RoomStatus
	replay string
}

// newNamedRoom signs its two players in, and no more.
func newNamedRoom(t *testing.T, server *host.Host, name string) *namedRoom {
	t.Helper()
	r := &namedRoom{name: name, owner: register(t, server, name+"_owner"), member: register(t, server, name+"_member")}
	r.players = []*player{r.owner.signIn(t, server), r.member.signIn(t, server)}
	return r
}

// play has the owner make the room and lock it. Both play a round, and leave.
func (r *namedRoom) play(t *testing.T) {
	t.Helper()
	players := r.players
	seat(&protocol.Join{Room: r.name, Bots: "off", Seats: 3, Seconds: 1, Status: true}, players...)
	check(t, players[0].SendSay(&protocol.Say{Text: "/lock"}))
	await(players[0], "the lock", (*protocol.RoomStatus).GetLocked)
	ready(players...)
	r.replay = await(players[0], "a result", func(s *protocol.State) bool { return isResult(s) && s.Replay != "" }).Replay
	r.status = await(players[0], "a score", func(s *protocol.RoomStatus) bool { return s.Rounds == 1 && len(s.Score) == 2 })
	for _, p := range slices.Backward(players) {
		p.leave()
	}
}

func (r *namedRoom) expectKept(t *testing.T, server *host.Host) {
	t.Helper()
	stranger := account{}.join(t, server, &protocol.Join{Room: r.name})
	if refusal := await(stranger, "a refusal", anything[*protocol.Error]); refusal.Code != "locked" {
		t.Errorf("a stranger at the locked room got %v", refusal)
	}
	// The member comes first, and would own a room that had been forgotten.
	member := r.member.join(t, server, &protocol.Join{Room: r.name, Status: true})
	got := await(member, "the room's status", anything[*protocol.RoomStatus])
	sameTotal := func(a, b *protocol.Total) bool { return proto.Equal(a, b) }
	if got.Owner != r.owner.name || !got.Locked || got.Rounds != r.status.Rounds || !slices.EqualFunc(got.Score, r.status.Score, sameTotal) ||
		got.Next.Bots != "off" || got.Next.Seats != 3 || got.Next.Seconds != 1 {
		t.Errorf("the room is\n%v\nand was\n%v", got, r.status)
	}
	member.leave()
}

func (r *namedRoom) expectReplay(t *testing.T, server *host.Host) {
	t.Helper()
	viewer := account{}.join(t, server, &protocol.Join{Replay: r.replay})
	await(viewer, "the replay's round", inPlay)
	var names []string
	for _, score := range await(viewer, "the replay's end", isResult).Scores {
		names = append(names, score.Name)
	}
	if !slices.Equal(names, []string{r.owner.name, r.member.name}) {
		t.Errorf("the replay ends with the players %v", names)
	}
}

func expectStandingRoom(t *testing.T, server *host.Host, name, mode string) {
	t.Helper()
	type listed struct {
		Name, Mode string
		Standing   bool
	}
	var rooms []listed
	check(t, json.Unmarshal([]byte(command(t, server, terminal.Key{}, "rooms", "--json")), &rooms))
	if !slices.Contains(rooms, listed{name, mode, true}) {
		t.Errorf("the lobby lists %+v, without %s", rooms, name)
	}
}
