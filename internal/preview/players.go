package preview

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// mostMarks is how much punctuation after a name may be a sentence's.
const mostMarks = 4

// profile takes the longest name that exists, as the page does.
func (l lookUp) profile(ctx context.Context, name string) (store.Profile, error) {
	for cuts := 0; ; cuts++ {
		profile, err := l.arcade.Reports.Profile(ctx, name, 0)
		shorter := lastMark.ReplaceAllString(name, "$1")
		if refusal.Code(err) != "not_found" || shorter == name || cuts == mostMarks {
			return profile, err
		}
		name = shorter
	}
}

func (l lookUp) player(ctx context.Context, name string) (Preview, error) {
	profile, err := l.profile(ctx, name)
	if err != nil {
		return Preview{}, err
	}
	label, games := room.Person{Name: profile.Name, Bot: profile.Bot}.Label(), l.arcade.Hub.Games()
	found := Preview{
		Title: l.titled(label), Description: label + " has not finished a round yet.", subject: url.Values{"player": {profile.Name}},
		card:  picture.Card{Heading: picture.Legible(label, "A player's record"), Caption: "No rounds yet"},
		board: mapBoard(&games[0], spec.Options{}),
	}
	if len(profile.Games) == 0 {
		return found, nil
	}
	var records []string
	for _, g := range profile.Games {
		records = append(records, sentence(fmt.Sprintf("%s: rating %d, %s in %s", g.Game, g.Rating, spec.Count(g.Wins, "win"), spec.Count(g.GamesPlayed, "round"))))
	}
	most := profile.Games[0]
	found.Description, found.card.Caption = strings.Join(records, " "), most.Game
	figure := func(name string, value int) picture.Row { return picture.Row{Text: name, Value: fmt.Sprint(value)} }
	found.card.Rows = []picture.Row{
		figure("rating", most.Rating), figure("rounds", most.GamesPlayed), figure("wins", most.Wins), figure("kills", most.Kills), figure("deaths", most.Deaths),
	}
	if i := slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == most.Game }); i >= 0 {
		found.board = mapBoard(&games[i], spec.Options{})
	}
	return found, nil
}
