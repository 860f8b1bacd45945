package wsbridge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

var actionTaunt = protocol.Action{Index: 2<<22 | protocol.FirstOwnComponent<<16 | 1, Name: "Taunt", New: protocol.ActionSay.New}

// taunt echoes its message, or goes wrong in the way that the message names.
func taunt(_ context.Context, visit *arcade.Visit, body proto.Message) error {
	reply := &Message{Action: actionTaunt, Body: body}
	switch body.(*protocol.Say).Text {
	case "refuse":
		return errors.New("no taunting")
	case "panic":
		panic("handler")
	case "panic later":
		reply = nil
	case "unencodable":
		reply.Body = &protocol.Say{Text: "\xff"}
	}
	visit.Send(room.Event{Kind: room.Custom, Payload: "for another front end"})
	visit.Send(room.Event{Kind: room.Custom, Payload: reply})
	return nil
}

var withTaunt = setup{Config: Config{Handlers: []Handler{{actionTaunt, taunt}}}}

func TestHandlerAnswersOrRefuses(t *testing.T) {
	onFakeClock(t, withTaunt, func(f *fixture) {
		p := f.dial()
		p.wantRefusal("Taunt", "", "not_joined")
		ask[*protocol.Joined](p, "Join", "")
		p.send("Taunt", `"text":"refuse"`)
		p.wantError("refused", "no taunting")
		if got := ask[*protocol.Say](p, "Taunt", `"text":"ha"`); got.Text != "ha" || p.last.Action.Name != "Taunt" {
			f.t.Errorf("got %s %v", p.last.Action.Name, got)
		}
	})
}

func TestFaultEndsOnlyItsOwnConnection(t *testing.T) {
	onFakeClock(t, withTaunt, func(f *fixture) {
		bystander, _ := f.join("")
		for _, fault := range []string{"panic", "panic later", "unencodable"} {
			p := f.dial()
			p.Send("\x7E\x0A\x81\x00\x01\x00\x00\x00") // Join, in protobuf
			p.send("Taunt", `"text":"`+fault+`"`)
			p.wantBye("fault", "")
			bystander.wantEcho(fault)
			f.wantVisits(1)
		}
	})
}

func TestMessageIsEncodedOnceForEachEncoding(t *testing.T) {
	message := &Message{Action: actionTaunt, Body: &protocol.Say{Text: "ha"}}
	plain, binary, again := message.in(protocol.Plain), message.in(protocol.Protobuf), message.in(protocol.Plain)
	if string(plain.Data) != `{"action":"Taunt","text":"ha"}` || binary.Text || &again.Data[0] != &plain.Data[0] {
		t.Errorf("got %q, %q and %q", plain.Data, binary.Data, again.Data)
	}
}

func TestBadConfigurationIsNamed(t *testing.T) {
	handling := func(actions ...protocol.Action) (s setup) {
		for _, action := range actions {
			s.Handlers = append(s.Handlers, Handler{action, taunt})
		}
		return s
	}
	var tooMany []sim.Game
	for i := range 29 {
		tooMany = append(tooMany, snakes.Game())
		tooMany[i].Name = fmt.Sprint("game", i)
	}
	for cause, s := range map[string]setup{
		"32 to 63":       handling(protocol.ActionSay),
		"two handlers":   handling(actionTaunt, actionTaunt),
		"name Join":      handling(protocol.Action{Index: actionTaunt.Index, Name: "Join"}),
		"server message": handling(protocol.Action{Index: actionTaunt.Index, Name: "Cheer", FromServer: true}),
		"game28":         {games: tooMany},
		`route "/{"`:     {Config: Config{Routes: map[string]http.Handler{"/{": http.NotFoundHandler()}}},
		`"example.com"`:  {Config: Config{AllowedOrigins: []string{"example.com"}}},
	} {
		s.Arcade = newArcade(t, s, t.TempDir())
		if _, err := New(s.Config); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error with %s, got %v", cause, err)
		}
	}
}
