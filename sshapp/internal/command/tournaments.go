package command

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

func tournamentCommands() []command {
	list := strings.Fields
	commands := []command{
		{name: "list", summary: "the tournaments that are open or running", cost: limits.Report, answer: listTournaments},
		{name: "play", summary: "enter one, and be seated for each of your matches", args: list("NAME"), cost: limits.Screen, screen: openTournament},
		{name: "watch", summary: "see its bracket, and each match as it is played", args: list("NAME"), cost: limits.Screen, screen: openTournament},
		{name: "show", summary: "its entrants and matches", args: list("NAME"), cost: limits.Report, answer: showTournament},
		{name: "withdraw", summary: "give up your place in it", args: list("NAME")},
		{
			name: "create", summary: "open one for entries, as its organiser", args: list("NAME"), options: list("game format best-of mode map seats time"),
			switches: list("unlisted"), cost: limits.TournamentOrder, answer: createTournament, registers: true,
		},
		{name: "start", summary: "close the entries, and call the first matches", args: list("NAME")},
		{name: "pause", summary: "start no more rounds", args: list("NAME")},
		{name: "resume", summary: "end a pause", args: list("NAME")},
		{name: "award", summary: "say who won a match, whatever was played", args: list("NAME MATCH PLAYER...")},
		{name: "drop", summary: "take an entrant out", args: list("NAME PLAYER")},
		{name: "cancel", summary: "end it with no winner", args: list("NAME")},
	}
	for i := range commands {
		c := &commands[i]
		c.name = "tournament " + c.name
		if c.cost == nil {
			c.cost, c.answer = limits.TournamentOrder, orderTournament
		}
		if c.answer != nil {
			c.switches = append(c.switches, "json")
		}
	}
	return commands
}

func (call Call) verb() string { return strings.TrimPrefix(call.command.name, "tournament ") }

func openTournament(call Call) (tui.Start, error) {
	return tui.Start{Tournament: call.arg(0), Watch: call.verb() == "watch"}, nil
}

func createTournament(ctx context.Context, r request) (answer, error) {
	o, err := r.roomRequest()
	if err != nil {
		return answer{}, err
	}
	plan := bracket.Plan{
		Name: r.arg(0), Format: bracket.Format(strings.ToLower(r.options["format"])), Unlisted: r.has("unlisted"),
		Options: spec.Options{Game: o.Options.Game, Mode: o.Options.Mode, Map: o.Options.Map, Seats: o.Options.Seats, RoundTime: o.Options.RoundTime},
	}
	if plan.BestOf, err = strconv.Atoi(cmp.Or(r.options["best-of"], "1")); err != nil || plan.BestOf < 1 {
		return answer{}, misuse("--best-of takes a number from 1 up, not %.32q.", r.options["best-of"])
	}
	if err := r.arcade.CreateTournament(ctx, r.arcade.Payer(r.caller), r.arcade.Actor(r.caller), plan); err != nil {
		return answer{}, err
	}
	return showTournament(ctx, r)
}

func orderTournament(ctx context.Context, r request) (answer, error) {
	order := &protocol.OrderTournament{Tournament: r.arg(0), Order: r.verb(), Players: r.args[1:]}
	if order.Order == "award" {
		match, err := strconv.ParseUint(r.arg(1), 10, 16)
		if err != nil {
			return answer{}, misuse("MATCH is a number that tournament show gives, not %.32q.", r.arg(1))
		}
		order.Match, order.Players = uint32(match), r.args[2:]
	}
	done, err := r.arcade.Tournaments.Order(ctx, r.arcade.Actor(r.caller), order)
	return answer{fmt.Sprintln(done), map[string]string{"done": done}}, err
}
