package request

import (
	"cmp"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

var followingCost = limits.Requests.Cost(1)

var followRows = []*Row{
	{Name: "follow", On: Chat, Raw: true, Args: list("[NAME]"), Summary: "hear when a player comes, or list whom you follow", Cost: followingCost, command: follow},
	{Name: "unfollow", On: Chat, Raw: true, Args: list("NAME"), Summary: "stop that", Cost: followingCost, command: follow},
}

func follow(c *Call) (answer, error) {
	own, wanted := c.visit.Record(), c.row.Name == "follow"
	switch {
	case own.Guest():
		return answer{}, refusal.New("guest", "You are a guest, and following is kept with an account.")
	case c.text == "" && !wanted:
		return answer{}, misuse("NAME is missing. Usage: /%s", c.row.usage())
	case c.text == "":
		names, err := c.arcade.Records.Following(c.ctx, own.ID)
		return done("You follow: " + cmp.Or(strings.Join(names, ", "), "nobody")), store.Refusal(c.arcade.Log, err)
	}
	other, _, err := c.arcade.People.FindShown(c.ctx, c.text)
	switch {
	case err != nil:
		return answer{}, err
	case other.ID == own.ID:
		return answer{}, refusal.New("bad_command", "That is you.")
	case other.Guest():
		return answer{}, refusal.New("bad_command", "%s is a guest, and only an account can be followed.", plaintext.Clean(other.Name))
	case other.Bot:
		return answer{}, refusal.New("bad_command", "%s is a bot, and only people can be followed.", other.Name)
	}
	switch stored, err := c.arcade.Records.SetFollowed(c.ctx, own.ID, other.ID, wanted); {
	case err != nil:
		return answer{}, store.Refusal(c.arcade.Log, err)
	case !stored:
		return answer{}, refusal.New("bad_command", "You can follow at most %d players. /follow lists them.", store.MaxFollowed)
	case !wanted:
		return done("You no longer follow " + other.Name + "."), nil
	case own.Ignores(other.ID):
		return done("You follow " + other.Name + ", but hear nothing of them until you /unignore them."), nil
	case own.Setting(notices.SettingNotices) == notices.Off:
		return done("You follow " + other.Name + ", but hear nothing until you turn Notices on in Settings."), nil
	default:
		return done("You follow " + other.Name + ", and will hear when they come."), nil
	}
}
