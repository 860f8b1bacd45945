package server_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func ownAction(name string, number uint32, fromServer bool) protocol.Action {
	return protocol.Action{
		Index: 2<<22 | protocol.FirstOwnComponent<<16 | number, Name: name, FromServer: fromServer,
		New: func() proto.Message { return new(protocol.Setting) },
	}
}

var order, echo = ownAction("Order", 1, false), ownAction("Echo", 2, true)

func obey(call *server.Call, message proto.Message) error {
	word := message.(*protocol.Setting).Name
	reply := &protocol.Setting{Name: word}
	switch word {
	case "reply":
		call.Reply(echo, reply)
	case "player":
		call.Send(server.Player("CY"), echo, reply)
	case "room":
		call.Send(server.Room(call.Room()), echo, reply)
	case "enlist":
		call.JoinGroup("guild")
		call.Reply(echo, reply)
	case "resign":
		call.LeaveGroup("guild")
	case "group":
		call.Send(server.Group("guild"), echo, reply)
	case "others":
		call.Send(server.Everyone().Except(call.Player()), echo, reply)
	case "nobody":
		call.Send(server.Audience{}.Except("ada"), echo, reply)
	case "drive":
		call.Input(sim.Input{Move: sim.Direction{X: 1, Y: 1}})
	case "end":
		call.Notify(server.Everyone(), "\x1b[2Jend of "+call.Game())
	default:
		return errors.New("no such order")
	}
	return nil
}

func obedientHost(t *testing.T, flags ...string) *host.Host {
	s := server.New(tanks.Game())
	s.Handle(order, obey)
	s.Route("GET /rules", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "be kind") }))
	return host.StartServer(t, s, flags...)
}

func give(t *testing.T, c *client.Client, words ...string) {
	t.Helper()
	for _, word := range words {
		if err := c.Send(order, &protocol.Setting{Name: word}); err != nil {
			t.Fatal(err)
		}
	}
}

func echoesUntilTheEnd(t *testing.T, c *client.Client) (words []string) {
	t.Helper()
	for {
		packet, err := c.Receive(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		switch message := packet.Message.(type) {
		case *protocol.Setting:
			words = append(words, message.Name)
		case *protocol.Notice:
			if message.Text == "end of tanks" {
				return words
			}
		}
	}
}

func TestAHandlerReachesEachAudience(t *testing.T) {
	t.Run("on one server", func(t *testing.T) {
		h := obedientHost(t)
		reachEachAudience(t, h, h)
	})
	t.Run("on another edge", func(t *testing.T) {
		home, edge := twoEdges(t)
		reachEachAudience(t, home, edge)
	})
}

func reachEachAudience(t *testing.T, senders, others *host.Host) {
	seat := func(h *host.Host, name, room string) *client.Client {
		return join(t, h, &protocol.Join{Name: name, Room: room, Bots: "off"}, order, echo)
	}
	ada, bob, cy := seat(senders, "ada", "one"), seat(others, "bob", "one"), seat(others, "cy", "two")
	give(t, cy, "enlist")
	if _, err := client.Await[*protocol.Setting](t.Context(), cy); err != nil {
		t.Fatal(err)
	}
	give(t, ada, "enlist", "resign", "reply", "player", "room", "group", "others", "nobody", "end")
	for c, want := range map[*client.Client]string{ada: "enlist reply room", bob: "room others", cy: "player group others"} {
		if got := echoesUntilTheEnd(t, c); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestAHandlerPlaysInputsAndRefuses(t *testing.T) {
	ada := join(t, obedientHost(t), &protocol.Join{Name: "ada", Room: "alone", Seats: 1}, order, echo)
	give(t, ada, "drive")
	host.Eventually(t, "the tank to move", func() bool {
		state, err := client.Await[*protocol.State](t.Context(), ada)
		return err == nil && slices.ContainsFunc(state.Entities, func(e *protocol.Entity) bool { return e.Vx > 0 || e.Vy > 0 })
	})
	give(t, ada, "dance")
	if _, err := client.Await[*protocol.Setting](t.Context(), ada); err == nil || !strings.Contains(err.Error(), "no such order") {
		t.Errorf("got %v", err)
	}
}

func TestAGameMountsRoutes(t *testing.T) {
	response, err := http.Get(obedientHost(t).URL("/rules"))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); string(body) != "be kind" {
		t.Errorf("got %q", body)
	}
}

func TestAHandlersNoticeCountsAsTheSenders(t *testing.T) {
	h := obedientHost(t)
	seat := func(request *protocol.Join) *client.Client {
		request.Room, request.Bots = "one", "off"
		return join(t, h, request, order, echo)
	}
	_, err := h.DB().Exec(`
		INSERT INTO players (id, name, name_key, joined, last_seen, muted_until) VALUES (1, 'loud', 'loud', 0, 0, 1 << 32);
		INSERT INTO devices (player, kind, fingerprint, label, added) VALUES (1, 'token', ?, '', 0)`, fmt.Sprintf("%x", sha256.Sum256([]byte("loud"))))
	if err != nil {
		t.Fatal(err)
	}
	muted, pest, ada := seat(&protocol.Join{Token: "loud"}), seat(&protocol.Join{Name: "pest"}), seat(&protocol.Join{Name: "ada"})
	if err := ada.Send(protocol.ActionSay, &protocol.Say{Text: "/ignore pest"}); err != nil {
		t.Fatal(err)
	}
	if _, err := client.Await[*protocol.Notice](t.Context(), ada); err != nil {
		t.Fatal(err)
	}
	for _, sender := range []*client.Client{muted, pest} {
		give(t, sender, "end", "reply")
		if _, err := client.Await[*protocol.Setting](t.Context(), sender); err != nil {
			t.Fatal(err)
		}
	}
	give(t, ada, "reply", "end")
	if got := echoesUntilTheEnd(t, ada); len(got) != 1 {
		t.Error("a notice from a muted or ignored player came through")
	}
}
