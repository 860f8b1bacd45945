package request

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
)

var adminScreen = &Row{
	Name: "admin", On: SSH, Who: Admin, Summary: "the live admin screen", Cost: screenCost,
	screen: func(*Call) (Screen, error) { return Screen{Admin: true}, nil },
}

var adminRows = forAdmins([]*Row{
	{Name: "who", Summary: "everyone who is connected", command: who},
	{Name: "kick", Args: list("NAME"), Options: list("reason"), Summary: "close a player's connections", Acts: true, command: act(kick)},
	{
		Name: "ban", Args: list("NAME|ADDRESS"), Options: list("for reason"), Switches: list("newcomers"),
		Summary: "bar an account, an address or a range, by default for good", Acts: true, command: act(ordered(moderation.Admin.Ban)),
	},
	{Name: "unban", Args: list("NAME|ADDRESS"), Summary: "lift a ban", Acts: true, command: act(unban)},
	{
		Name: "mute", Args: list("NAME|ADDRESS"), Options: list("for reason"), Switches: list("newcomers"),
		Summary: "silence a player, an address or a range, by default for good", Acts: true, command: act(ordered(moderation.Admin.Mute)),
	},
	{Name: "unmute", Args: list("NAME|ADDRESS"), Summary: "lift a mute", Acts: true, command: act(unmute)},
	{Name: "rename", Args: list("NAME NEW-NAME"), Options: list("reason"), Summary: "give an account another name", Acts: true, command: act(renameOther)},
	{
		Name: "list", Args: list("ROOM"), Options: list("game"), RoomOptions: options.Flags,
		Summary: "make a standing room, which stays in the lobby", Acts: true, command: act(listRoom),
	},
	{Name: "unlist", Args: list("ROOM"), Summary: "take a standing room out of the lobby", Acts: true, command: act(unlistRoom)},
	{Name: "announce", Args: list("TEXT..."), Summary: "show a line to everyone", Acts: true, command: act(announce)},
	{Name: "delete", Args: list("NAME"), Summary: "remove an account with its data", Acts: true, command: act(remove)},
})

func forAdmins(rows []*Row) []*Row {
	for _, row := range rows {
		row.Who, row.On, row.Cost = Admin, SSH|Chat, Report
	}
	return rows
}

func who(c *Call) (answer, error) {
	census := c.arcade.Reports.Census(c.ctx)
	table := heading("NAME", "VIA", "ADDRESS", "ROOM", "LATENCY", "ONLINE", "SENT", "NODE")
	for _, c := range census.Connections {
		table.add(room.Person{Name: c.Name, Bot: c.Bot}.Label(), c.Via, c.Address, cmp.Or(c.Room, "-"),
			fmt.Sprintf("%d ms", c.LatencyMS), time.Since(c.Since).Truncate(time.Second), fmt.Sprintf("%d kB", c.BytesSent/1000), c.Node)
	}
	text := table.trimmed().or("Nobody is connected.")
	if len(census.Nodes) > 0 {
		nodes := heading("NODE", "ROLE", "REGION", "VERSION", "CONNECTED", "ROOMS", "STATE")
		for _, n := range census.Nodes {
			nodes.add(n.Name, n.Role, cmp.Or(n.Region, "-"), n.Version, n.Connections, n.Rooms, n.State)
		}
		text += "\n" + nodes.or("")
		if err := c.arcade.Health(); err != nil {
			text += fmt.Sprintf("\nResults are waiting: %v.\n", err)
		}
	}
	return answer{text, census.Connections}, nil
}

// An action returns a line that says what it did.
type action func(*Call, moderation.Admin) (string, error)

func act(do action) func(*Call) (answer, error) {
	return asAdmin(func(c *Call, admin moderation.Admin) (answer, error) {
		outcome, err := do(c, admin)
		return done(outcome), err
	})
}

func kick(c *Call, admin moderation.Admin) (string, error) {
	return admin.Kick(c.arg(0), c.options["reason"])
}

// ordered reads a ban or a mute.
func ordered(give func(moderation.Admin, context.Context, moderation.Order) (string, error)) action {
	return func(c *Call, admin moderation.Admin) (string, error) {
		length, err := c.duration("for")
		if err != nil {
			return "", err
		}
		return give(admin, c.ctx, moderation.Order{Target: c.arg(0), Length: length, Reason: c.options["reason"], Newcomers: c.has("newcomers")})
	}
}

func unban(c *Call, admin moderation.Admin) (string, error) {
	return admin.Unban(c.ctx, c.arg(0))
}

func unmute(c *Call, admin moderation.Admin) (string, error) {
	return admin.Unmute(c.ctx, c.arg(0))
}

func renameOther(c *Call, admin moderation.Admin) (string, error) {
	return admin.Rename(c.ctx, c.arg(0), c.arg(1), c.options["reason"])
}

func announce(c *Call, admin moderation.Admin) (string, error) {
	return admin.Announce(strings.Join(c.args, " "))
}

func remove(c *Call, admin moderation.Admin) (string, error) {
	return admin.Delete(c.ctx, c.arg(0))
}

func listRoom(c *Call, admin moderation.Admin) (string, error) {
	request, err := c.roomRequest(c.options["game"])
	if err != nil {
		return "", err
	}
	return admin.List(request)
}

func unlistRoom(c *Call, admin moderation.Admin) (string, error) {
	return admin.Unlist(c.arg(0))
}
