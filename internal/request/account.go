package request

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

var (
	linkCost   = limits.Requests.Cost(1)
	renameCost = limits.Requests.Cost(2)

	// Link makes the visit, and its key or token, those of the account that made a code.
	// Its command is not for the chat, where a slip would publish the code.
	Link = define(Row{
		Action: protocol.ActionLink, BeforeSignIn: true,
		Name: "link", On: SSH, Args: list("CODE"), Switches: list("merge"), Summary: "add this key to the account that made the code",
		Cost: linkCost, SelfPaid: true, command: linkKey,
	}, link)
	// Export is the row of the command that prints an account's data, which is too long for the chat.
	Export = &Row{Name: "export", On: SSH, Who: Account, Summary: "your own data, as JSON", Cost: limits.Exports.Cost(1), Large: true, Also: "`/api/account`", command: export}
	// DeleteAccount removes the account, given its name, and closes all its connections.
	DeleteAccount = defineVia(Row{
		Action: protocol.ActionDeleteAccount, Who: Account,
		Name: "erase", On: SSH | Chat, Args: list("YOUR-NAME"), Summary: "delete your own account for good",
		Cost: limits.Requests.Cost(2), command: erase,
	}, (*protocol.DeleteAccount).GetName, does(deleteAccount))

	// Rename changes the account's name.
	Rename = defineVia(Row{Action: protocol.ActionRename, Who: Account, Cost: renameCost}, (*protocol.Rename).GetName, does(rename))
	// NameGuest gives a guest a name for the visit, marked as a guest's.
	NameGuest = define(Row{Span: "NameGuest", Cost: renameCost, Also: "a guest's choice of a name"}, does(nameGuest))
	// ProposeName returns a free name like an SSH user name.
	ProposeName = define(Row{Span: "ProposeName", Cost: limits.Reports.Cost(2), Also: "the name that a terminal proposes to a newcomer"}, proposeName)
	// SaveSetting keeps a setting on the account, or for the visit if it is a guest's. An
	// empty value removes it. It waits for the disk only if it is asked to confirm.
	SaveSetting = define(Row{Action: protocol.ActionSaveSetting, Cost: limits.Settings.Cost(1), Also: "a change in the terminal's settings"}, saveSetting)
)

var accountRows = []*Row{Goals.Row, Link.Row, Export, DeleteAccount.Row, Rename.Row, NameGuest.Row, ProposeName.Row, SaveSetting.Row}

// link works before sign-in too, as it must on a private server. It then costs what signing in does.
func link(c *Call, m *protocol.Link) (*protocol.Welcome, error) {
	var err error
	if c.visit == nil {
		err = c.conn.SignInByCode(c.ctx, m)
	} else if err = c.pay(linkCost); err == nil {
		c.visit.ProposeToken(m.NewToken)
		err = c.visit.Link(c.ctx, m.Code, m.Merge)
	}
	if err != nil || c.conn == nil {
		return nil, err
	}
	return c.conn.Welcome(), nil
}

func linkKey(c *Call) (answer, error) {
	if c.caller.Key == "" {
		return answer{}, refusal.New("guest", "You have no SSH key to link. Make one with ssh-keygen, or enter the code in the menu, which signs in that one visit.")
	}
	caller, err := c.arcade.Link(c.ctx, c.payer, accounts.Linking{Arrival: c.caller.Arrival, Code: c.arg(0), Merge: c.has("merge")})
	if refusal.Code(err) == "last_device" {
		err = refusal.New("last_device", "%v\nNothing was changed. To merge them, add --merge.", err)
	}
	if err != nil {
		return answer{}, err
	}
	name := caller.Account.Name
	return answer{fmt.Sprintf("The key %s now plays as %s.\n", caller.Key, name), map[string]string{"name": name, "key": caller.Key}}, nil
}

func export(c *Call) (answer, error) {
	data, err := c.arcade.People.Export(c.ctx, c.caller.Account.ID)
	if err == nil && c.has("json") { // as an answer's data, it would be copied twice more
		var indented bytes.Buffer
		err = json.Indent(&indented, data, "", "  ")
		data = indented.Bytes()
	}
	return answer{text: string(data) + "\n"}, err
}

func deleteAccount(c *Call, name string) error {
	c.expect(room.Closed)
	return c.arcade.People.DeleteOwn(c.ctx, c.caller.Account.ID, c.caller.Account.Name, name)
}

func erase(c *Call) (answer, error) {
	if err := deleteAccount(c, c.arg(0)); err != nil || c.visit != nil { // a visit is told as it is closed
		return answer{}, err
	}
	return done("Deleted " + c.caller.Account.Name + "."), nil
}

func rename(c *Call, name string) error {
	if err := moderation.MaySpeak(c.visit.Presence, "Not renamed"); err != nil {
		return err
	}
	c.expect(room.Renamed)
	return c.arcade.People.RenameOwn(c.ctx, c.caller.Account.ID, name)
}

func nameGuest(c *Call, name string) error {
	if err := moderation.MaySpeak(c.visit.Presence, "Not renamed"); err != nil {
		return err
	}
	return c.arcade.People.NameGuest(c.ctx, c.visit.Presence, name)
}

func proposeName(c *Call, user string) (string, error) {
	return c.arcade.People.ProposeName(c.ctx, user), nil
}

func saveSetting(c *Call, m *protocol.SaveSetting) (*protocol.SettingSaved, error) {
	if err := c.arcade.People.SaveSetting(c.visit.Presence, m.Name, m.Value); err != nil || !m.Confirm {
		return nil, err
	}
	if !c.visit.Record().Guest() {
		// The connection's inputs wait behind this request.
		ctx, cancel := context.WithTimeout(c.ctx, 3*time.Second)
		defer cancel()
		if err := c.arcade.Records.Saved(ctx); err != nil {
			return nil, refusal.New("unavailable", "The setting holds for now, but the server has not saved it yet.")
		}
	}
	return &protocol.SettingSaved{Name: m.Name, Value: m.Value}, nil
}

// registerKey gives the new key of an SSH command an account.
func (c *Call) registerKey() error {
	if c.visit != nil || c.caller.Account.ID != 0 || c.caller.Key == "" {
		return nil
	}
	visit, err := c.arcade.Admit(c.caller)
	if err != nil {
		return err
	}
	defer visit.Close()
	if err := visit.RegisterLike(c.ctx, c.user); err != nil {
		return err
	}
	if c.caller, err = c.arcade.Identify(c.ctx, c.caller.Arrival); err != nil {
		return err
	}
	c.payer = c.arcade.Payer(c.caller)
	return nil
}
