package people

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

func TestAReportIsMadeOnOneNodeAndHandledOnAnother(t *testing.T) {
	w := start(t)
	ctx, admin, alerts := t.Context(), w.west.Boss(), make(chan moderation.Alert, 2)
	w.home.Moderator.OnReport(func(alert moderation.Alert) { alerts <- alert })
	ann, boss, troll := w.east.Player("ann"), w.west.Player("boss"), w.west.Player("troll")
	w.lists(w.west, "ann", "boss", "troll")
	site.Must(t, w.west.Say(troll, "in the lobby"))
	site.Must(t, troll.Join(room.Request{}))
	site.Must(t, w.west.Say(troll, "in a room"))
	site.Must(t, w.west.Say(troll, "/msg ann to ann"))
	w.hears(ann, "to ann")
	var lines []store.ChatLine
	w.until("the public lines", func() bool {
		lines, _ = w.east.Boss().Chat(ctx, "", "", 10)
		return len(lines) == 2
	})

	site.Must(t, w.east.Say(ann, "/report troll rude"))
	w.hears(boss, "Report 1: ann reports troll: rude")
	w.until("the home's alert", func() bool { return len(alerts) == 1 })
	report, err := admin.Report(ctx, 1)
	site.Must(t, err)
	site.Want(t, "lines", len(report.Lines) == 3 && report.Lines[1].Room != "" && report.Lines[2].Text == "to ann", true)

	site.Must(t, site.Err(admin.Remove(ctx, lines[0].ID, false)))
	w.until("the removal", func() bool {
		events, _, _ := ann.Poll(nil)
		return slices.ContainsFunc(events, func(e room.Event) bool {
			removal, _ := e.Payload.(room.Removal)
			return removal.Line == lines[0].ID
		})
	})
	site.Want(t, "the lobby's history", len(w.east.Hub.LobbyChat()), 0)
	site.Must(t, site.Err(admin.CloseReport(ctx, 1, "")))
	w.hears(ann, "dealt with your report")
}

func TestTheMOTDReachesEveryNodeEvenOneThatWasAway(t *testing.T) {
	w := start(t)
	w.cutOff(w.east)
	site.Must(t, site.Err(w.west.Boss().SetMOTD(t.Context(), "one\ntwo")))
	w.east.link.Resume()
	for _, n := range []*node{w.home, w.west, w.east, w.add("north")} {
		w.until("the message", func() bool {
			text, _ := n.Moderator.MOTD()
			return text == "one\ntwo"
		})
	}
}
