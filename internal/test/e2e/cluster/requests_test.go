package cluster

import (
	"context"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/protocol"
)

func TestAnswersFromOtherNodesNameTheirRequests(t *testing.T) {
	a := open(t, 1, "edge")
	edge := a.add("edge", "edge")
	a.add("rooms", "rooms")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	c, err := client.Dial(ctx, edge.WebSocket(), client.Options{})
	check(t, err)
	defer c.Close()
	for _, step := range []struct {
		action  protocol.Action
		message proto.Message
		answer  string
	}{
		{protocol.ActionJoin, &protocol.Join{Name: "ada", Room: "den", Mode: "teams"}, "Joined"},
		{protocol.ActionJoin, &protocol.Join{Room: "den"}, "Joined"},
		{protocol.ActionSay, &protocol.Say{Text: "hello"}, "Said"},
		{protocol.ActionSay, &protocol.Say{Text: "/lock"}, "Notice"},
		{protocol.ActionSay, &protocol.Say{Text: "/side any"}, "Notice"},
		{protocol.ActionSay, &protocol.Say{Text: "/top"}, "Notice"},
		{protocol.ActionOrderRoom, &protocol.OrderRoom{Order: "unlock"}, "RequestDone"},
		{protocol.ActionRename, &protocol.Rename{Name: "ava"}, "Welcome"},
		{protocol.ActionLeave, nil, "Left"},
		{protocol.ActionCreateTournament, &protocol.CreateTournament{Name: "cup"}, "TournamentStatus"},
		{protocol.ActionDeleteAccount, &protocol.DeleteAccount{Name: "ava"}, "Bye"},
	} {
		answer, err := c.Ask(ctx, step.action, step.message, nil)
		if err != nil || string(proto.MessageName(answer).Name()) != step.answer {
			t.Fatalf("%s %v was answered by %T %v: %v", step.action.Name, step.message, answer, answer, err)
		}
	}
}
