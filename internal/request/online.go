package request

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/internal/people/stats"
)

var onlineRows = []*Row{
	{Name: "online", On: SSH | Chat, Summary: "who is here, and their public room", Cost: Report, Large: true, command: online},
	// An admin's /who is the one among [adminRows].
	{Name: "who", On: Chat, Switches: list("json"), Summary: "the same", Cost: Report, Large: true, command: online},
}

type onlineReport struct {
	Name     string `json:"name"`
	Guest    bool   `json:"guest"`
	Bot      bool   `json:"bot"`
	Game     string `json:"game"`
	Mode     string `json:"mode"`
	Room     string `json:"room"`
	Watching bool   `json:"watching"`
}

func online(c *Call) (answer, error) {
	table, data := heading("NAME", "NOW", "ROOM"), []onlineReport{}
	for _, v := range c.notIgnored(c.arcade.Reports.Visitors()) {
		table.add(v.Label(), cmp.Or(v.Doing(), "in the lobby"), cmp.Or(v.Room, "-"))
		data = append(data, onlineReport{v.Name, v.Guest(), v.Bot, v.Game, v.Mode, v.Room, v.Watching})
	}
	return answer{table.or("Nobody is here. To hear when someone wants a game: " + c.commandLine("wait")), data}, nil
}

// ignores returns the test for whom the caller ignores.
func (c *Call) ignores() func(id int64) bool {
	switch {
	case c.visit != nil:
		return c.visit.Record().Ignores
	case c.caller.Account.ID != 0:
		return c.arcade.People.Record(c.caller.Account).Ignores
	default:
		return func(int64) bool { return false }
	}
}

func (c *Call) notIgnored(visitors []stats.Visitor) []stats.Visitor {
	ignores := c.ignores()
	return without(visitors, func(v stats.Visitor) bool { return ignores(v.ID) })
}

// without leaves a shared list as it is, and copies it only if it must.
func without[T any](shared []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(shared, unwanted) {
		return shared
	}
	return slices.DeleteFunc(slices.Clone(shared), unwanted)
}
