package command

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
)

func who(ctx context.Context, r request) (answer, error) {
	census := r.arcade.Reports.Census(ctx)
	table := heading("NAME", "VIA", "ADDRESS", "ROOM", "LATENCY", "ONLINE", "SENT", "NODE")
	for _, c := range census.Connections {
		table.add(room.Person{Name: c.Name, Bot: c.Bot}.Label(), c.Via, c.Address, cmp.Or(c.Room, "-"),
			fmt.Sprintf("%d ms", c.LatencyMS), time.Since(c.Since).Truncate(time.Second), fmt.Sprintf("%d kB", c.BytesSent/1000), c.Node)
	}
	text := table.trimmed().or("Nobody is connected.")
	if len(census.Nodes) > 0 {
		nodes := heading("NODE", "ROLE", "REGION", "VERSION", "CONNECTED", "ROOMS", "STATE")
		for _, n := range census.Nodes {
			nodes.add(n.Name, n.Role(), cmp.Or(n.Region, "-"), n.Version, n.Connections, n.Open, n.State())
		}
		text += "\n" + nodes.or("")
		if err := r.arcade.Health(); err != nil {
			text += fmt.Sprintf("\nResults are waiting: %v.\n", err)
		}
	}
	return answer{text, census.Connections}, nil
}

// An action returns a line that says what it did.
type action func(context.Context, moderation.Admin, Call) (string, error)

func act(do action) func(context.Context, request) (answer, error) {
	return func(ctx context.Context, r request) (answer, error) {
		admin, err := r.arcade.Moderator.Admin(r.caller)
		if err != nil {
			return answer{}, err
		}
		done, err := do(ctx, admin, r.Call)
		if err != nil {
			return answer{}, err
		}
		return answer{done + "\n", map[string]string{"done": done}}, nil
	}
}

func kick(_ context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Kick(call.arg(0), call.options["reason"])
}

// ordered reads a ban or a mute.
func ordered(give func(moderation.Admin, context.Context, moderation.Order) (string, error)) action {
	return func(ctx context.Context, admin moderation.Admin, call Call) (string, error) {
		length, err := call.duration("for")
		if err != nil {
			return "", err
		}
		return give(admin, ctx, moderation.Order{Target: call.arg(0), Length: length, Reason: call.options["reason"], Newcomers: call.has("newcomers")})
	}
}

func unban(ctx context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Unban(ctx, call.arg(0))
}

func unmute(ctx context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Unmute(ctx, call.arg(0))
}

func rename(ctx context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Rename(ctx, call.arg(0), call.arg(1), call.options["reason"])
}

func announce(_ context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Announce(strings.Join(call.args, " "))
}

func remove(ctx context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Delete(ctx, call.arg(0))
}

func listRoom(_ context.Context, admin moderation.Admin, call Call) (string, error) {
	request, err := call.roomRequest()
	if err != nil {
		return "", err
	}
	return admin.List(request)
}

func unlistRoom(_ context.Context, admin moderation.Admin, call Call) (string, error) {
	return admin.Unlist(call.arg(0))
}
