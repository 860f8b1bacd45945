package stats_test

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

func TestOnlineNamesEachPersonOnceAndNoOnlookers(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	for _, name := range []string{"bob", "ada", "bob"} {
		p.Player(name)
	}
	site.Must(t, p.Arrive(site.ByBrowser("")).Join(room.Request{Watch: true}))
	var names []string
	for _, person := range p.Reports.Online() {
		names = append(names, person.Name)
	}
	site.Want(t, "online", strings.Join(names, " "), "ada bob")
	site.Want(t, "connections", len(p.Reports.Census(t.Context()).Connections), 4)
}

func TestOnlyAdminsReportsNameAPrivateRoom(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	site.Must(t, p.Player("ada").Join(room.Request{Room: "den"}))
	site.Must(t, p.Player("bob").Join(room.Request{}))
	rooms := p.Reports.Rooms()
	site.Want(t, "public rooms", len(rooms), 1)
	site.Want(t, "its name", rooms[0].Name, "tanks-1")
	ada := p.Reports.Census(t.Context()).Connections[0]
	site.Want(t, "where", ada.Room+" "+ada.Address, "den 192.0.2.1")
}

func TestBadQuestionsAreRefusedWithTheCause(t *testing.T) {
	r := site.Open(t, arcade.Config{}).Reports
	site.Refused(t, site.Err(r.Leaderboard(t.Context(), store.Board{Game: "chess"})), "bad_game", "chess")
	site.Refused(t, site.Err(r.Leaderboard(t.Context(), store.Board{Limit: 101})), "bad_option", "1 to 100")
	site.Refused(t, site.Err(r.Leaderboard(t.Context(), store.Board{Offset: -1})), "bad_option", "0 or more")
	site.Refused(t, site.Err(r.Profile(t.Context(), "nobody", 0)), "not_found", "nobody")
}
