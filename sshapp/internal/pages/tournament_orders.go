package pages

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

// items lists what the player may do with the tournament, and with the chosen match.
func (p *tournamentPage) items() (items []ui.Item) {
	e, b, match := p.env, p.bracket(), p.chosen()
	if match.GetRoom() != "" {
		items = append(items, e.joins("Watch this match", "", room.Request{Room: match.Room, Watch: true}))
	}
	if t := b.Tournament; t.OpenRoom != "" {
		items = append(items, e.joins("Play in the open room", "", room.Request{Room: t.OpenRoom, Options: spec.Options{Game: t.Game, Mode: t.Mode}, IfNew: true}))
	}
	for i, id := range match.GetReplays() {
		items = append(items, ui.Does(ui.If(len(match.Replays) == 1, "Watch the replay", fmt.Sprint("Watch the replay of round ", i+1)), e.WatchReplay(id)))
	}
	enter := func() tea.Msg { return request.EnterTournament.Do(e.Ctx, e.Visit, p.name) }
	known := map[string]ui.Item{
		"enter":  ui.Does("Enter", enter),
		"play":   ui.Does("Go to your match", enter),
		"start":  p.confirmed("start", "Start it", "Nobody can enter after the start."),
		"set":    e.opens("Change the options", "", func(e *Env) tea.Model { return changeTournamentForm(e, b.Tournament) }),
		"pause":  ui.Does("Pause", p.order("pause")),
		"resume": ui.Does("Resume", p.order("resume")),
		"award":  {Label: "Say who won this match", Choose: func() tea.Cmd { return p.award(match) }},
		"drop":   {Label: "Drop an entrant", Choose: p.drop},
		"cancel": p.confirmed("cancel", "Cancel the tournament", "It ends with no winner. This cannot be undone."),
	}
	if t := b.Tournament; t.Every != "" && t.State == "done" {
		known["cancel"] = p.confirmed("cancel", "Stop it repeating", "This result stays, and there is no next one.")
	} else if t.Every != "" {
		known["cancel"] = p.confirmed("cancel", "Cancel the tournament", "It ends with no winner, and repeats no more. This cannot be undone.")
	}
	for _, order := range b.Orders {
		if order != "withdraw" && (order != "award" || match.GetDrawn()) && (order != "play" || !p.overMatch) {
			items = append(items, known[order])
		}
	}
	if b.Tournament.State != "done" && !p.overMatch {
		items = append(items, ui.Does(ui.If(b.Watching, "Stop watching", "Watch the matches"), p.toggleWatching()))
	}
	if b.Tournament.State == "open" && e.small() {
		command, link := p.invite()
		items = append(items, ui.Does("Invite players", e.ShowCommands(p.name, entryText, command, link)))
	}
	if b.HasResults {
		items = append(items, ui.Item{Label: "Export the rounds", Choose: func() tea.Cmd {
			return e.OfferCommand(p.name, exportText, e.exportCommand(p.name, store.OfTournament))
		}})
	}
	if slices.Contains(b.Orders, "withdraw") { // last, so that a stray Enter does not land on it
		items = append(items, p.confirmed("withdraw", "Withdraw", "You give up every match that you have yet to play, and in a league those that you have played."))
	}
	return items
}

func (p *tournamentPage) give(order string, match uint32, players ...string) error {
	return request.OrderTournament.Do(p.env.Ctx, p.env.Visit, &protocol.OrderTournament{Tournament: p.name, Order: order, Match: match, Players: players})
}

func (p *tournamentPage) order(order string, players ...string) tea.Cmd {
	return func() tea.Msg { return p.give(order, 0, players...) }
}

func (p *tournamentPage) confirmed(order, label, warning string) ui.Item {
	return ui.Item{Label: label, Choose: func() tea.Cmd { return p.env.Confirm(p.name, warning, ui.Does(label, p.order(order))) }}
}

func (p *tournamentPage) drop() tea.Cmd {
	var items []ui.Item
	for _, entrant := range p.bracket().Tournament.Entrants {
		if !entrant.Dropped {
			items = append(items, ui.Does(entrant.Name+ui.If(entrant.Online, "", " (away)"), p.order("drop", entrant.Name)))
		}
	}
	return p.env.Confirm("Drop an entrant", "They forfeit whatever they have yet to play, and in a league what they have played. They cannot enter again.", items...)
}

func (p *tournamentPage) award(match *protocol.Pairing) tea.Cmd {
	const title, warning = "Say who won", " A later match that gets other players by this is played again."
	var items []ui.Item
	var names []string
	for _, player := range match.Players {
		names = append(names, player.Name)
		items = append(items, ui.Does(player.Name, func() tea.Msg { return p.give("award", match.Number, player.Name) }))
	}
	if match.GoOn == 1 {
		return p.env.Confirm(title, caption(match)+warning, items...)
	}
	return p.env.Ask(ui.Question{
		Title:  title,
		Text:   fmt.Sprintf("%s Name up to %d of: %s.%s", caption(match), match.GoOn, strings.Join(names, " "), warning),
		Answer: func(typed string) error { return p.give("award", match.Number, strings.Fields(typed)...) },
	})
}
