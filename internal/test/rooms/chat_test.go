package rooms_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

func TestEachChannelReachesItsOwnPeople(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{Mode: "teams"}}
		ada, foe, mate := w.join("ada", request), w.join("foe", request), w.join("mate", request)
		fan, idler := w.join("fan", room.Request{Room: "r", Watch: true}), w.enter("idler")
		for _, channel := range []room.Channel{"", room.TeamChat, room.LobbyChat} {
			want(w, "say", ada.Say(channel, "<"+string(channel)+">"), nil)
		}
		ada.Tell(foe.Person(), "<direct>")
		for line, hearers := range map[string]string{"<>": "ada foe mate fan", "<team>": "ada mate", "<lobby>": "ada idler", "<direct>": "ada foe"} {
			for _, c := range []*client{ada, foe, mate, fan, idler} {
				name := c.Person().Name
				want(w, name+" hears "+line, c.heard(room.Said, line), strings.Contains(hearers, name))
			}
		}
		late := w.join("late", request)
		want(w, "history", late.heard(room.Said, "<>") && !late.heard(room.Said, "<team>") && !late.heard(room.Said, "<direct>"), true)
		want(w, "team chat for a spectator", codeOf(fan.Say(room.TeamChat, "hi")), "bad_channel")
		want(w, "room chat in the lobby", codeOf(idler.Say(room.RoomChat, "hi")), "bad_channel")
		want(w, "unknown channel", codeOf(idler.Say("shout", "hi")), "bad_channel")
	})
}

func TestIgnoredPeopleAreNotHeard(t *testing.T) {
	inWorld(t, func(w *world) {
		pest := w.enter("pest")
		want(w, "say", pest.Say("", "before"), nil)
		ada := w.enter("ada")
		ada.Ignore(pest.Person().ID, true)
		pest.Tell(ada.Person(), "during")
		want(w, "heard", ada.heard(room.Said, ""), false)
		ada.Ignore(pest.Person().ID, false)
		pest.Tell(ada.Person(), "after")
		want(w, "heard again", ada.heard(room.Said, "after"), true)
	})
}

func TestAStalledMemberKeepsItsPlaceAndTheNewestLines(t *testing.T) {
	inWorld(t, func(w *world) {
		stalled, talker := w.join("stalled", room.Request{}), w.join("talker", room.Request{})
		for i := range 1000 {
			want(w, "say", talker.Say("", fmt.Sprint("line ", i)), nil)
		}
		want(w, "kept", stalled.heard(room.Entered, "") && stalled.heard(room.Said, "line 999"), true)
		want(w, "queue", len(stalled.events), 256)
		late := w.join("late", room.Request{})
		want(w, "history", late.heard(room.Said, "line 980") && !late.heard(room.Said, "line 979"), true)
	})
}
