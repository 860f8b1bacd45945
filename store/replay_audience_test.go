package store

import "testing"

func TestOnlyAListedTournamentsReplayIsKnownAsOne(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	cup := f.cup(ann, bob)
	inCup, inRoom := match(1, ann, bob), match(2, ann, bob)
	inCup.Room.ID, inCup.Room.Tournament, inRoom.Room.ID = cup.ID, cup.Name, cup.ID
	f.RecordResult(inCup, nil)
	f.RecordResult(inRoom, nil)
	f.QueueReplay(Replay{ID: "cup", Match: 1})
	f.QueueReplay(Replay{ID: "room", Match: 2})
	f.settle()
	want := func(id string, want bool) {
		if got, err := f.InListedTournament(t.Context(), id); got != want || err != nil {
			t.Errorf("%s: %t, %v", id, got, err)
		}
	}
	want("cup", true)
	want("room", false)
	want("none", false)
	_, err := f.admin.Exec(`UPDATE tournaments SET unlisted = 1`)
	check(t, err)
	want("cup", false)
}
