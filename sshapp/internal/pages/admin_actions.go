package pages

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

// adminCommand runs one, and answers with its error or with the news of what it did.
func (e *Env) adminCommand(name string, options map[string]string, args ...string) tea.Cmd {
	return func() tea.Msg {
		answer, err := request.AskAsAdmin[struct{ Done string }](e.Ctx, e.Visit, name, args, options)
		if err != nil {
			return err
		}
		return ui.News(canvas.Good.Span(answer.Done))
	}
}

// askThenRun asks for the last thing that an admin's command needs. After a refusal the question stays.
func (e *Env) askThenRun(q ui.Question, command func(answer string) tea.Cmd) tea.Cmd {
	var outcome tea.Msg
	q.Answer = func(answer string) error {
		outcome = command(answer)()
		err, _ := outcome.(error)
		return err
	}
	q.Then = func() tea.Msg { return outcome }
	return e.Ask(q)
}

// offerActions offers some items, and then all that can be done to a player. A guest who has gone is reached only by their address.
func (e *Env) offerActions(name string, guest bool, reach store.Reach, text string, first ...ui.Item) tea.Cmd {
	return func() tea.Msg {
		items := slices.Clone(first)
		online, _ := request.AskAsAdmin[[]stats.Connection](e.Ctx, e.Visit, "who", nil, nil) // an action would give the refusal
		at := slices.IndexFunc(online, func(c stats.Connection) bool {
			return !reach.Gone && c.Name == name && (!guest || c.Address == reach.Address)
		})
		account, address := !guest && !reach.Gone, reach.Address
		if at >= 0 {
			address = online[at].Address
		}
		if at >= 0 || account {
			items = append(items, ui.Does("Mute them", e.askLength("mute", "Mute "+name, name, "")))
		}
		if account {
			items = append(items, ui.Does("Ban them", e.askLength("ban", "Ban "+name, name, "")))
		}
		if address != "" {
			items = append(items, ui.Does("Ban newcomers at their address", e.askLength("ban", "Ban newcomers at "+address, address, "on")))
		}
		if at >= 0 {
			items = append(items, ui.Does("Kick them", e.askReason("Kick "+name, func(reason string) tea.Cmd {
				return e.adminCommand("kick", map[string]string{"reason": reason}, name)
			})))
		}
		if account {
			items = append(items, ui.Does("Rename them", e.askThenRun(ui.Question{Title: "Rename " + name, Text: "What is their new name?"},
				func(newName string) tea.Cmd { return e.adminCommand("rename", nil, name, newName) })))
		}
		return e.Confirm(name, ui.If(reach.Gone, "They have gone. ", "")+text, items...)()
	}
}

func (e *Env) askLength(command, title, target, newcomers string) tea.Cmd {
	var items []ui.Item
	for _, length := range []struct{ label, option string }{{"For an hour", "1h"}, {"For a day", "1d"}, {"For a week", "1w"}, {"For good", ""}} {
		items = append(items, ui.Does(length.label, e.askReason(title, func(reason string) tea.Cmd {
			return e.adminCommand(command, map[string]string{"for": length.option, "reason": reason, "newcomers": newcomers}, target)
		})))
	}
	return e.Offer(title, ui.If(newcomers == "", "For how long?", "That covers guests and new accounts there. For how long?"), items...)
}

// askReason offers the usual ones, which spares a phone the typing.
func (e *Env) askReason(title string, command func(reason string) tea.Cmd) tea.Cmd {
	const text = "Why? They are told the reason."
	var items []ui.Item
	for _, reason := range []string{"Abuse", "Spam", "Cheating"} {
		items = append(items, ui.Does(reason, command(strings.ToLower(reason))))
	}
	return e.Confirm(title, text, append(items, ui.Does("Something else", e.askThenRun(ui.Question{Title: title, Text: text, Limit: plaintext.MaxLine}, command)))...)
}

func (e *Env) removesAllOf(line store.ChatLine) ui.Item {
	return ui.Does("Remove all their lines", e.adminCommand("remove", map[string]string{"all": "on"}, line.ID))
}

func (e *Env) offerToLift(s store.ListedSanction) tea.Cmd {
	lift := func(target string) tea.Cmd { return e.adminCommand("un"+s.Kind, nil, target) }
	if s.Target == "" {
		return e.askThenRun(ui.Question{Title: "Lift the ban", Text: "This account was deleted. What was its name?"}, lift)
	}
	whom, until := request.Sanctioned(s)
	return e.Confirm(whom, strings.TrimSpace("The "+s.Kind+" is "+ui.If(s.Until.IsZero(), until, "until "+until+" UTC")+". "+s.Reason), ui.Does("Lift it", lift(s.Target)))
}

func (e *Env) offerMessages() tea.Cmd {
	typed := func(command string) func(string) tea.Cmd {
		return func(text string) tea.Cmd { return e.adminCommand(command, nil, text) }
	}
	motd := ui.Question{
		Title: "Message of the day", Text: `Type \n to start a new line.`, Proposal: strings.ReplaceAll(e.Visit.MOTD(), "\n", `\n`), Limit: 2 * moderation.MaxMOTD,
	}
	return e.Offer("Message", "What would you like to tell everyone?",
		ui.Does("Announce something now", e.askThenRun(ui.Question{Title: "Announce", Text: "Everyone who is connected sees it.", Limit: plaintext.MaxLine}, typed("announce"))),
		ui.Does("Change the message of the day", e.askThenRun(motd, typed("motd"))),
		ui.Does("Clear the message of the day", e.adminCommand("motd", map[string]string{"clear": "on"})))
}
