package preview

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/internal/replay/highlight"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// mostDescribed is how many players a replay's description names.
const mostDescribed = 4

func (l lookUp) replay(ctx context.Context, id string) (Preview, error) {
	names, err := l.arcade.ReplayNames(ctx, id)
	if err != nil {
		return Preview{}, err
	}
	r, err := l.summary(ctx, id)
	if err != nil {
		return Preview{}, err
	}
	if r.Room == "" { // which only a public room has
		listed, err := l.arcade.Records.InListedTournament(ctx, id)
		if err != nil {
			return Preview{}, store.Refusal(l.arcade.Log, err)
		}
		if !listed {
			return Preview{}, errNotPublic
		}
	}
	r = r.Named(names)
	card := picture.Card{Heading: verdict(r, highlight.Name), Caption: setting(r.Game, r.Mode.Name, r.Map)}
	var scores []string
	for _, p := range r.Players {
		card.Rows = append(card.Rows, picture.Row{Text: room.Person{Name: highlight.Name(&p), Bot: p.Bot}.Label(), Value: fmt.Sprint(p.Points), Color: picture.SeatColor(p.Seat, p.Team)})
		scores = append(scores, fmt.Sprint(room.Person{Name: p.Name, Bot: p.Bot}.Label(), " ", p.Points))
	}
	description := sentence(fmt.Sprintf("a replay of %s, %s long, from %s", card.Caption, playback.Clock(r.Length()), r.Started.Format("2 January 2006")))
	if len(scores) > 0 {
		description += " Points: " + strings.Join(scores[:min(len(scores), mostDescribed)], ", ") + "."
	}
	return Preview{
		Title: l.titled(verdict(r, func(p *recording.Player) string { return p.Name })), Description: description,
		subject: url.Values{"replay": {id}}, card: card, board: l.replayBoard(id, names),
	}, nil
}

// summary returns a replay with no frames, no account's name, and only the first players of its result.
func (l lookUp) summary(ctx context.Context, id string) (*recording.Recording, error) {
	if kept, found := l.summaries.Get(id); found {
		return kept, nil
	}
	whole, release, err := l.arcade.OpenReplay(ctx, l.from.Addr, l.payer, id)
	if err != nil {
		return nil, err
	}
	defer release()
	short := &recording.Recording{Summary: whole.Summary}
	short.Players = nil
	for _, p := range whole.Players[:min(len(whole.Players), picture.MaxRows)] {
		if p.Place > 0 {
			p.Figures = nil
			short.Players = append(short.Players, p)
		}
	}
	short = short.Named(nil)
	l.summaries.Add(id, short)
	return short, nil
}

func (l lookUp) replayBoard(id string, names map[int]string) board {
	return board{fmt.Sprintf("replay %s %#v", id, names), func(ctx context.Context) (picture.View, error) {
		whole, release, err := l.arcade.OpenReplay(ctx, l.from.Addr, l.payer, id)
		if err != nil {
			return picture.View{}, err
		}
		defer release()
		return highlight.Peak(whole.Named(names), l.arcade.Hub.Games())
	}}
}

func verdict(r *recording.Recording, name func(*recording.Player) string) string {
	winner := slices.IndexFunc(r.Players, func(p recording.Player) bool { return p.Won })
	switch {
	case r.Mode.Cooperative && len(r.Players) == 1:
		points := r.TeamPoints[sim.NoTeam]
		return fmt.Sprintf("%s: %d %s in %s", name(&r.Players[0]), points, spec.Unit(points, cmp.Or(r.Mode.Objective, "points")), playback.Clock(r.Length()))
	case r.Mode.Cooperative:
		return spec.SharedScore(r.TeamPoints[sim.NoTeam], r.Mode.Objective, len(r.Players))
	case r.Draw:
		return "A draw"
	case winner < 0:
		return "A round of " + r.Game
	case r.Players[winner].Team == sim.Blue:
		return fmt.Sprintf("Blue wins, %d to %d", r.TeamPoints[sim.Blue], r.TeamPoints[sim.Red])
	case r.Players[winner].Team == sim.Red:
		return fmt.Sprintf("Red wins, %d to %d", r.TeamPoints[sim.Red], r.TeamPoints[sim.Blue])
	}
	return name(&r.Players[winner]) + " wins"
}
