package request

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/health"
)

var adminPageRows = forAdmins([]*Row{
	{
		Name: "admin-link", Acts: true, command: asAdmin(newAdminLink),
		Summary: fmt.Sprintf("an address of the admin page, which works once within %.0f minutes", repository.AdminLinkLife.Minutes()),
	},
	{Name: "health", Summary: "how the server is doing", command: showHealth},
	{Name: "charts", Options: list("days"), Summary: "the figures of the admin page's charts, with their SQL", command: hostCharts},
})

// newAdminLink puts the secret after the #, which a browser sends to no server, so that it is in no proxy's log.
func newAdminLink(c *Call, admin moderation.Admin) (answer, error) {
	if c.caller.Via != accounts.ViaSSH { // or a session could make itself last for ever
		return answer{}, refusal.New("bad_command", "A new link needs your SSH key: %s", c.commandLine("admin-link"))
	}
	secret, expires, err := c.arcade.Moderator.Sessions.NewLink(c.ctx, c.caller.Key)
	if err != nil {
		return answer{}, err
	}
	admin.Record("admin-link", "", "Made a link to the admin page.")
	link := c.arcade.Address.Page(c.caller.Arrival) + "admin/#link=" + secret
	return answer{link + "\n", map[string]any{"url": link, "expires": expires.UTC().Truncate(time.Second)}}, nil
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

func hostCharts(c *Call) (answer, error) {
	days, err := strconv.Atoi(cmp.Or(c.options["days"], "0"))
	if err != nil {
		return answer{}, misuse("--days takes a number, not %.32q.", c.options["days"])
	}
	charts, err := c.arcade.Reports.HostCharts(c.ctx, days)
	var texts []string
	for _, chart := range charts {
		table := heading(chart.Columns...)
		for _, row := range chart.Rows {
			cells := make([]any, len(row))
			for i, value := range row {
				cells[i] = value
			}
			table.add(cells...)
		}
		texts = append(texts, fmt.Sprintf("%s. %s\n\n%s\n\n%s", chart.Title, chart.Note, chart.SQL, table.or("Nothing yet.")))
	}
	return answer{strings.Join(texts, "\n"), charts}, err
}
