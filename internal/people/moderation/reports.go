package moderation

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// An Alert tells admins of a new report. It has none of the report's lines.
type Alert struct {
	Report int64  `json:"report"`
	Text   string `json:"text"`
	// People are its two, so that each process can note the address of one who is a guest.
	People []int64 `json:"people,omitempty"`
}

// OnReport has a function called with the alert of each new report, from any node. It must not block.
func (m *Moderator) OnReport(sink func(Alert)) { m.alertSink.Store(&sink) }

// Report files a player's report about another, and returns what to tell them. It does nothing to the other.
// Of the lines that are not public, it takes only those that reached the reporter. A client may give
// the ID of one that it shows, since a guest who has reconnected is no longer known as its recipient.
func (m *Moderator) Report(ctx context.Context, p *accounts.Presence, payer limits.Payer, name, lineID, reason string) (string, error) {
	reporter := p.Person()
	cited, _ := m.config.Hub.PrivateLine(lineID)
	reported, err := m.findReported(ctx, p, name, cited)
	if err != nil {
		return "", err
	}
	if reported.ID == reporter.ID {
		return "", refusal.New("bad_command", "You cannot report yourself.")
	}
	if err := payer.Spend(limits.ReportPlayer); err != nil {
		return "", err
	}
	report := store.NewReport{Reporter: store.Person{ID: reporter.ID, Name: reporter.Name}, Reported: store.Person{ID: reported.ID, Name: reported.Name}, Reason: reason}
	if reporter.Guest() {
		report.SameAddress = m.inReports.within(limits.Network(p.Arrival().Addr))
	}
	for _, met := range p.Encounters() {
		if met.Person.ID == reported.ID {
			report.Round = met.Round
		}
	}
	for _, line := range m.config.Hub.Received(reporter.ID) {
		if line.From.ID == reported.ID {
			report.Private = append(report.Private, storedLine(line, ""))
		}
	}
	report.Private = report.Private[max(0, len(report.Private)-store.ReportLines):]
	if cited.Line != "" && !slices.ContainsFunc(report.Private, func(l store.ChatLine) bool { return l.ID == cited.Line }) {
		report.Private = append(report.Private, storedLine(cited, ""))
	}
	id, err := m.config.Store.AddReport(ctx, report)
	if err != nil {
		return "", store.Refusal(m.config.Log, err)
	}
	m.config.Log.Info("player reported", "report", id)
	m.share(Update{Alert: &Alert{id, fmt.Sprintf("Report %d: %s reports %s: %s", id, reporter.Name, reported.Name, reason), []int64{reporter.ID, reported.ID}}})
	return fmt.Sprintf("Reported %s to the admins. To hide their lines meanwhile: /ignore %[1]s", reported.Name), nil
}

// findReported also knows guests who have left, and names that have changed since the reporter met them.
func (m *Moderator) findReported(ctx context.Context, p *accounts.Presence, name string, cited room.Event) (room.Person, error) {
	if cited.Line != "" {
		return cited.From.Person, m.config.People.CheckShown(ctx, cited.From.Person, name)
	}
	person, _, missing := m.config.People.FindShown(ctx, name)
	if refusal.Code(missing) != "not_found" {
		return person, missing
	}
	said, err := m.config.Store.ChatLog(ctx, store.ChatQuery{SaidAs: name, Limit: 1})
	if err != nil {
		return person, store.Refusal(m.config.Log, err)
	}
	if len(said) > 0 && said[0].Speaker != 0 {
		return room.Person{ID: said[0].Speaker, Name: said[0].Name}, nil
	}
	var known []room.Person
	for _, line := range m.config.Hub.Received(p.Person().ID) {
		known = append(known, line.From.Person)
	}
	for _, met := range p.Encounters() {
		known = append(known, met.Person)
	}
	for _, person := range slices.Backward(known) {
		if store.NameKey(person.Name) == store.NameKey(name) {
			return person, m.config.People.CheckShown(ctx, person, name)
		}
	}
	return person, missing
}

func (m *Moderator) alert(alert Alert) {
	for _, id := range alert.People {
		if addr, known := m.config.People.LastAddress(id); known && id < 0 {
			m.inReports.add(id, addr)
		}
	}
	if sink := m.alertSink.Load(); sink != nil {
		(*sink)(alert)
	}
	for _, p := range m.config.People.Everyone() {
		if m.IsAdmin(p.Arrival().Key) {
			m.showReports(p, alert.Text, fmt.Sprint("/reports show ", alert.Report))
		}
	}
}

// RemindOfReports tells an admin who has just come that some are open.
func (m *Moderator) RemindOfReports(ctx context.Context, p *accounts.Presence) {
	if !m.IsAdmin(p.Arrival().Key) {
		return
	}
	if open, _ := m.config.Store.Reports(ctx, false); len(open) > 0 { // otherwise the next visit will do
		m.showReports(p, "Players' reports are waiting.", "/reports")
	}
}

func (m *Moderator) showReports(admin *accounts.Presence, text, command string) {
	m.config.Notices.Show(admin, notices.Notice{Kind: notices.Reported, Text: text, Action: notices.Action{Label: "read", Command: command}})
}

// Reports lists the open ones, or the closed ones, the newest first.
func (a Admin) Reports(ctx context.Context, closed bool) ([]store.Report, error) {
	reports, err := a.m.config.Store.Reports(ctx, closed)
	a.m.locateReported(reports)
	return reports, store.Refusal(a.m.config.Log, err)
}

// Report returns one with its lines. They may be private, so the log says who has read it.
func (a Admin) Report(ctx context.Context, id int64) (store.Report, error) {
	report, err := a.m.config.Store.Report(ctx, id)
	if err != nil {
		return report, store.Refusal(a.m.config.Log, err)
	}
	a.RecordReading("reports show", strconv.FormatInt(id, 10))
	located := []store.Report{report}
	a.m.locateReported(located)
	a.m.locateSpeakers(report.Lines)
	return located[0], nil
}

// CloseReport takes one off the list, and tells its reporter if they are online. The reason is only for the log.
func (a Admin) CloseReport(ctx context.Context, id int64, reason string) (string, error) {
	reporter, reported, err := a.m.config.Store.CloseReport(ctx, id)
	if err != nil {
		return "", store.Refusal(a.m.config.Log, err)
	}
	if reporter != 0 {
		a.m.config.Notices.Post(notices.Notice{Kind: notices.ReportClosed, To: notices.AudienceOf(reporter), Text: "An admin has dealt with your report. Thank you."})
	}
	return a.Record("reports close", strconv.FormatInt(id, 10), withReason(fmt.Sprint("Closed report ", id), plaintext.Clean(reason)), reporter, reported), nil
}
