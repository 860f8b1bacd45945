package request

import (
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/protocol"
)

// A home screen gets so many lines of each.
const homeChatLines, homeLatelyLines = 2, 5

var (
	// GetActivity returns the life of the server, without those whom the visit ignores.
	GetActivity = define(Row{Action: protocol.ActionGetActivity, Cost: limits.LookUps.Cost(1), Also: "a refresh of the terminal's home screen"}, activity)
	// GetSummary returns what a home screen has for this player alone.
	GetSummary = define(Row{Action: protocol.ActionGetSummary, Cost: limits.Reports.Cost(2), Also: "coming to the terminal's home screen"}, summary)
)

var homeRows = []*Row{GetActivity.Row, GetSummary.Row}

// Activity is an [arcade.Activity] for one visit. The caller must not change it.
type Activity struct {
	Visitors     []stats.Visitor
	Chat, Lately []stats.Headline
	// NextEvent has no text if none is planned.
	NextEvent stats.Headline
}

func activity(c *Call, _ *protocol.GetActivity) (Activity, error) {
	all, ignores := c.arcade.RecentActivity(), c.ignores()
	ignored := func(h stats.Headline) bool { return ignores(h.About) }
	chat, lately := without(all.Chat, ignored), without(all.Lately, ignored)
	var next stats.Headline
	if events := without(all.Events, ignored); len(events) > 0 {
		next = events[0]
	}
	return Activity{
		Visitors: c.notIgnored(all.Visitors), NextEvent: next,
		Chat: chat[max(0, len(chat)-homeChatLines):], Lately: lately[:min(len(lately), homeLatelyLines)],
	}, nil
}

func (a Activity) message() proto.Message {
	m := &protocol.Activity{OnlineCount: uint32(len(a.Visitors)), Chat: headlines(a.Chat), NextEvent: headline(a.NextEvent), Lately: headlines(a.Lately)}
	for _, v := range a.Visitors[:min(len(a.Visitors), maxOnlineNames)] {
		m.Visitors = append(m.Visitors, &protocol.Visitor{Name: v.Name, Guest: v.Guest(), Bot: v.Bot, Doing: v.Doing(), Game: v.Game, Room: v.Room})
	}
	return m
}

// Summary is an [arcade.Summary] that can be sent.
type Summary arcade.Summary

func summary(c *Call, _ *protocol.GetSummary) (Summary, error) {
	found, err := c.visit.Summary(c.ctx)
	return Summary(found), err
}

func (s Summary) message() proto.Message {
	return &protocol.Summary{Missed: headlines(s.Missed), Suggestion: headline(s.Suggestion), Following: s.Following}
}

func headlines(all []stats.Headline) (sent []*protocol.Headline) {
	for _, h := range all {
		sent = append(sent, headline(h))
	}
	return sent
}

func headline(h stats.Headline) *protocol.Headline {
	if h.Text == "" {
		return nil
	}
	return &protocol.Headline{Text: h.Text, Age: h.Age(), Label: h.Action.Label, Command: h.Action.Command, Link: h.Action.Link()}
}
