package preview

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/sim"
)

func (l lookUp) front() Preview {
	games := l.arcade.Hub.Games()
	card := picture.Card{Heading: picture.Legible(l.arcade.Name, "Come and play"), Caption: "Browser or terminal"}
	var names []string
	for _, game := range games {
		names = append(names, game.Name)
		card.Rows = append(card.Rows, picture.Row{Text: game.Name, Value: spec.Count(len(game.Modes), "mode")})
	}
	return Preview{
		Title: l.arcade.Name,
		Description: fmt.Sprintf("Play %s with other people, in your browser or in a terminal: %s",
			english.WordSeries(names, "and"), l.arcade.Address.SSHCommand(l.from)),
		card: card, board: mapBoard(&games[0], spec.Options{}),
	}
}

// quickMatch describes the options of a link, and leaves out any that the game does not have.
func (l lookUp) quickMatch(ctx context.Context, link link) (Preview, error) {
	games := l.arcade.Hub.Games()
	game, err := options.Game(games, link.word("game"))
	if err != nil {
		return Preview{}, errNotPublic
	}
	asked, subject := spec.Options{Game: game.Name}, url.Values{"game": {game.Name}}
	for _, row := range options.Flags(*game) {
		value := link.word(row.Name)
		if value == "" {
			continue
		}
		if with, err := options.Ask(asked, []options.Setting{{Name: row.Name, Value: value}}, games); err == nil {
			asked, subject[row.Name] = with, []string{value}
		}
	}
	o := asked.Complete(game)
	heading := "Play " + game.Name + " " + o.Mode
	found := Preview{
		Title: l.titled(heading), Description: game.Goal(o.ModeOf(game), o.Extra) + " " + sentence(setting(game.Name, o.Mode, o.Map)+o.DescribeExtra()+", in your browser or in a terminal"),
		subject: subject, card: picture.Card{Heading: heading, Caption: "Browser or terminal", Rows: optionRows(game, o)}, board: mapBoard(game, o),
	}
	if o.ModeOf(game).HasBoard() {
		return l.withBoard(ctx, found, o, link.Get("ghost"))
	}
	return found, nil
}

func (l lookUp) room(ctx context.Context, link link) (Preview, error) {
	name := link.word("room")
	if room.IsMatchName(name) {
		return l.tournament(ctx, name[:strings.LastIndex(name, ".")])
	}
	rooms := l.arcade.Hub.Rooms()
	i := slices.IndexFunc(rooms, func(info room.Info) bool { return info.Name == name && info.Listed })
	if i < 0 {
		// The link to a quick match that has closed starts another.
		if game := room.PublicPrefix(name); game != "" && cmp.Or(link.word("game"), game) == game {
			link.Set("game", game)
			return l.quickMatch(ctx, link)
		}
		return Preview{}, errNotPublic
	}
	info, o := rooms[i], rooms[i].Options
	o.Map = info.Map
	heading, taken := "Join "+name, fmt.Sprintf("%d of %s taken", info.Players, spec.Count(o.Seats, "seat"))
	if link.Has("watch") || info.Ladder {
		heading = "Watch " + name
	}
	subject := url.Values{"room": {name}}
	if link.Has("watch") {
		subject.Set("watch", "1")
	}
	return Preview{
		Title: l.titled(heading), Description: sentence(setting(info.Game.Name, o.Mode, o.Map)+o.DescribeExtra()+", "+taken) + " " + info.Game.Goal(info.Mode, o.Extra),
		subject: subject, card: picture.Card{Heading: heading, Caption: info.Game.Name + " " + o.Mode, Rows: optionRows(info.Game, o)}, board: mapBoard(info.Game, o),
	}, nil
}

func optionRows(game *sim.Game, o spec.Options) (rows []picture.Row) {
	if o.Map != "" {
		rows = append(rows, picture.Row{Text: "map", Value: o.Map})
	}
	rows = append(rows, picture.Row{Text: "seats", Value: fmt.Sprint(o.Seats)}, picture.Row{Text: "time", Value: spec.Length(o.RoundTime)})
	if !o.ModeOf(game).Cooperative && o.Seats > 1 {
		rows = append(rows, picture.Row{Text: "bots", Value: string(o.Bots)})
	}
	for name, value := range o.Extra.All() {
		rows = append(rows, picture.Row{Text: name, Value: value})
	}
	return rows
}

// setting words what is played, such as "tanks ffa on canyon".
func setting(game, mode, arena string) string {
	if arena == "" {
		return game + " " + mode
	}
	return game + " " + mode + " on " + arena
}

// sentence is for a text that starts with a word of ours, or a game's name.
func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }
