package request

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const usualChatLines, mostChatLines = 50, 500

var reportPlayerRow = &Row{
	Name: "report", On: Chat, Raw: true, Args: list("NAME TEXT"), Summary: "tell the admins about a player, and why", Cost: Report, command: reportPlayer,
}

var moderationRows = forAdmins([]*Row{
	{Name: "reports list", Switches: list("closed"), Summary: "players' open reports, the newest first", command: asAdmin(listReports)},
	{Name: "reports show", Args: list("NUMBER"), Acts: true, Summary: "a report, with its lines and its replay", command: asAdmin(showReport)},
	{Name: "reports close", Args: list("NUMBER"), Options: list("reason"), Acts: true, Summary: "take a report off the list", command: act(closeReport)},
	{Name: "chat", Args: list("[NAME]"), Options: list("room lines"), Summary: "the recent public chat, or one player's", command: asAdmin(recentChat)},
	{Name: "remove", Args: list("LINE"), Switches: list("all"), Acts: true, Summary: "take a line off every screen, or all of its speaker's", command: act(removeLine)},
	{Name: "bans", Summary: "the bans and mutes that are in force", command: asAdmin(listBans)},
	{Name: "motd", Args: list("[TEXT]..."), Switches: list("clear reset"), Acts: true, Summary: `show or change the message of the day; \n starts a line`, command: asAdmin(motd)},
	{Name: "log", Switches: list("all"), Summary: "what admins have lately done", command: asAdmin(adminLog)},
})

func reportPlayer(c *Call) (answer, error) {
	name, reason := firstWord(c.text)
	var line string
	if option, rest := firstWord(reason); option == "--line" {
		line, reason = firstWord(rest)
	}
	if reason == "" {
		return answer{}, refusal.New("bad_command", "Not sent: say who, and why. For example: /report %.32s insults in the chat", cmp.Or(name, "NAME"))
	}
	outcome, err := c.arcade.Moderator.Report(c.ctx, c.visit.Presence, c.payer, name, line, reason)
	return done(outcome), err
}

// Clock writes a time for an admin.
func Clock(t time.Time) string { return t.UTC().Format("01-02 15:04") }

// adminCommand returns a command as the caller would type it.
func (c *Call) adminCommand(words string) string {
	if c.visit != nil {
		return "/" + words
	}
	return words
}

func (c *Call) reportNumber() (int64, error) {
	id, err := strconv.ParseInt(strings.TrimPrefix(c.arg(0), "#"), 10, 64)
	if err != nil {
		return 0, misuse("%.32q is not the number of a report. The command reports lists them.", c.arg(0))
	}
	return id, nil
}

// Reported names whom a report is about, with what has been done to them.
func Reported(r store.Report) string {
	switch {
	case r.Banned:
		return r.Reported + " (banned)"
	case r.Muted:
		return r.Reported + " (muted)"
	case r.Guest && r.Gone:
		return r.Reported + " (left)"
	}
	return r.Reported
}

func listReports(c *Call, admin moderation.Admin) (answer, error) {
	reports, err := admin.Reports(c.ctx, c.has("closed"))
	table := heading("NUMBER", "TIME (UTC)", "ABOUT", "FROM", "REASON")
	for _, r := range reports {
		table.add(r.ID, Clock(r.Time), Reported(r), r.Reporter, r.Reason)
	}
	text := table.or(map[bool]string{false: "No report is open.", true: "No report is closed."}[c.has("closed")])
	if len(reports) == store.ListedReports && !c.has("closed") {
		text += "\nMore may be open. They are listed as these are closed.\n"
	}
	if len(reports) > 0 {
		text += fmt.Sprintf("\nTo read one: %s %d\n", c.adminCommand("reports show"), reports[0].ID)
	}
	return answer{text, reports}, err
}

func showReport(c *Call, admin moderation.Admin) (answer, error) {
	id, err := c.reportNumber()
	if err != nil {
		return answer{}, err
	}
	r, err := admin.Report(c.ctx, id)
	if err != nil {
		return answer{}, err
	}
	text := fmt.Sprintf("Report %d, %s UTC: %s reports %s\nReason: %s\n\n%s\n", r.ID, Clock(r.Time), r.Reporter, Reported(r), r.Reason, lineTable(r.Lines).or("They had said nothing lately."))
	if r.Address != "" {
		text += "The guest's address: " + r.Address + "\n"
	}
	if r.Replay == "" {
		text += "There is no replay. A round that is still in play gets one when it ends.\n"
	} else {
		command, link := c.arcade.Address.ReplayInvite(c.caller.Arrival, r.Replay, 0)
		text += "Replay: " + link + "\nor: " + command + "\n"
	}
	if r.Closed.IsZero() {
		text += fmt.Sprintf("When it is dealt with: %s %d\n", c.adminCommand("reports close"), r.ID)
	} else {
		text += "Closed " + Clock(r.Closed) + " UTC.\n"
	}
	return answer{text, r}, nil
}

func closeReport(c *Call, admin moderation.Admin) (string, error) {
	id, err := c.reportNumber()
	if err != nil {
		return "", err
	}
	return admin.CloseReport(c.ctx, id, c.options["reason"])
}

// SaidIn says where a line was said.
func SaidIn(line store.ChatLine) string {
	if line.Channel == "room" {
		return cmp.Or(line.Room, "private room")
	}
	return line.Channel
}

func lineTable(lines []store.ChatLine) columns {
	table := heading("LINE", "TIME (UTC)", "WHERE", "NAME", "TEXT")
	for _, l := range lines {
		table.add(l.ID, Clock(l.Time), SaidIn(l), l.Name, l.Text)
	}
	return table
}

func recentChat(c *Call, admin moderation.Admin) (answer, error) {
	count, err := strconv.Atoi(cmp.Or(c.options["lines"], strconv.Itoa(usualChatLines)))
	if err != nil || count < 1 || count > mostChatLines {
		return answer{}, misuse("--lines takes a number from 1 to %d, not %.32q.", mostChatLines, c.options["lines"])
	}
	lines, err := admin.Chat(c.ctx, c.arg(0), c.options["room"], count)
	return answer{lineTable(lines).or("Nothing has been said lately."), lines}, err
}

func removeLine(c *Call, admin moderation.Admin) (string, error) {
	return admin.Remove(c.ctx, c.arg(0), c.has("all"))
}

// Sanctioned names whom a ban or a mute is on, and says when it ends.
func Sanctioned(s store.ListedSanction) (whom, until string) {
	whom, until = cmp.Or(s.Target, plaintext.DeletedName), "for good"
	if s.Newcomers {
		whom += " (newcomers)"
	}
	if !s.Until.IsZero() {
		until = s.Until.UTC().Format("2006-01-02 15:04")
	}
	return whom, until
}

func listBans(c *Call, admin moderation.Admin) (answer, error) {
	sanctions, err := admin.Sanctions(c.ctx)
	table := heading("KIND", "WHO", "UNTIL (UTC)", "REASON")
	for _, s := range sanctions {
		whom, until := Sanctioned(s)
		table.add(s.Kind, whom, until, s.Reason)
	}
	return answer{table.or("Nobody is banned or muted."), sanctions}, err
}

func motd(c *Call, admin moderation.Admin) (answer, error) {
	var outcome string
	var err error
	switch given, none, reset := len(c.args) > 0, c.has("clear"), c.has("reset"); {
	case given && (none || reset) || none && reset:
		err = misuse("Give a text, or --clear, or --reset, and only one of them.")
	case reset:
		outcome, err = admin.ResetMOTD(c.ctx)
	case given || none:
		outcome, err = admin.SetMOTD(c.ctx, c.argsAsTyped())
	default:
		admin.RecordReading("motd", "")
		text, byAdmin := c.arcade.Moderator.MOTD()
		return answer{cmp.Or(text, "There is no message of the day.") + "\n", map[string]string{"text": text, "source": map[bool]string{false: "flag", true: "admin"}[byAdmin]}}, nil
	}
	return done(outcome), err
}

// argsAsTyped joins the words of a row that takes only text, with the line breaks that were between them.
func (c *Call) argsAsTyped() string {
	var text strings.Builder
	breaks := breaksBefore(c.line)
	for i, word := range c.args {
		if at := len(breaks) - len(c.args) + i; i > 0 && at >= 0 {
			text.WriteString(strings.Repeat("\n", breaks[at]))
		}
		text.WriteString(" " + word)
	}
	return text.String()
}

func adminLog(c *Call, admin moderation.Admin) (answer, error) {
	lines, err := admin.Log(c.ctx, c.has("all"))
	table := heading("TIME (UTC)", "ADMIN", "ACTION", "WHAT")
	for _, l := range lines {
		name, _, _ := strings.Cut(l.Admin, " ")
		table.add(Clock(l.Time), name, l.Action, cmp.Or(l.Detail, l.Target))
	}
	return answer{table.or("The log is empty."), lines}, err
}
