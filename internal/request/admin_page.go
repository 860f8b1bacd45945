package request

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/health"
)

var adminPageRows = forAdmins([]*Row{
	{
		Name: "admin-link", command: newAdminLink,
		Summary: fmt.Sprintf("an address of the admin page, which works once within %.0f minutes", repository.AdminLinkLife.Minutes()),
	},
	{Name: "health", Summary: "how the server is doing", command: showHealth},
})

// newAdminLink puts the secret after the #, which a browser sends to no server, so that it is in no proxy's log.
func newAdminLink(c *Call) (answer, error) {
	if c.caller.Via != accounts.ViaSSH { // or a session could make itself last for ever
		return answer{}, refusal.New("bad_command", "A new link needs your SSH key: %s", c.commandLine("admin-link"))
	}
	secret, expires, err := c.arcade.Moderator.Sessions.NewLink(c.ctx, c.caller.Key)
	link := c.arcade.Address.Page(c.caller.Arrival) + "admin/#link=" + secret
	return answer{link + "\n", map[string]any{"url": link, "expires": expires.UTC().Truncate(time.Second)}}, err
}

func showHealth(c *Call) (answer, error) {
	o := health.Survey(c.ctx, c.arcade)
	table := heading("status", o.Status)
	for _, trouble := range []string{o.Message, o.Warning, o.Full} {
		if trouble != "" {
			table.add("", trouble)
		}
	}
	table.add("up for", time.Since(o.Started).Truncate(time.Second))
	table.add("memory", humanize.Bytes(o.MemoryBytes))
	table.add("connected", o.Connections)
	table.add("rooms", len(o.Rooms))
	table.add("sent", humanize.Bytes(uint64(o.BytesSent)))
	for _, node := range o.Cluster {
		table.add("node "+node.Name, node.State)
	}
	return answer{table.or(""), o}, nil
}
