package request

import (
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/protocol"
)

// Following is a tournament's name, and how to follow it. No name stops following.
type Following struct {
	Name string
	Way  tournament.Way
}

var (
	tournamentOrder = limits.Requests.Cost(1)
	followCost      = limits.LookUps.Cost(2)

	// ListTournaments returns those that are listed, or the visit's own.
	ListTournaments = define(Row{Action: protocol.ActionListTournaments, Cost: limits.LookUps.Cost(1), Also: "a refresh of the terminal's tournaments"}, listTournaments)
	// CreateTournament makes a tournament, and follows it.
	CreateTournament = defineChecked(Row{Action: protocol.ActionCreateTournament, Cost: tournamentOrder}, planOf, does(createAndFollow))
	// ChangeTournament gives an open tournament other options, and follows it.
	ChangeTournament = defineChecked(Row{Action: protocol.ActionChangeTournament, Cost: tournamentOrder}, changedPlanOf, does(changeAndFollow))
	// EnterTournament puts the visit's account in the tournament with a name.
	EnterTournament = define(Row{Span: "EnterTournament", Cost: EnterRoom.Cost, Also: "entering a tournament in a terminal"}, does(enterTournament))
	// FollowTournament asks for a tournament's status, now and after each change.
	FollowTournament = defineVia(Row{
		Action: protocol.ActionFollowTournament, Cost: followCost, SelfPaid: true, Also: "opening a tournament in a terminal",
	}, followingOf, does(followTournament))
	// OrderTournament changes a tournament, and follows it.
	OrderTournament = define(Row{Action: protocol.ActionOrderTournament, Cost: tournamentOrder}, does(orderAndFollow))
)

var tournamentRows = []*Row{
	ListTournaments.Row, CreateTournament.Row, ChangeTournament.Row, EnterTournament.Row, FollowTournament.Row, OrderTournament.Row,
	{Name: "tournament list", On: SSH | Chat, Summary: "the tournaments that are open, running or just over", Cost: Report, command: printTournaments},
	{Name: "tournament play", On: SSH, Args: list("NAME"), Summary: "enter one, and be seated for each of your matches", Cost: screenCost, screen: openTournament},
	{Name: "tournament enter", On: SSH | Chat, Args: list("NAME"), Summary: "enter one ahead, and come back for its start", Cost: tournamentOrder, command: enterAhead},
	{Name: "tournament watch", On: SSH, Args: list("NAME"), Summary: "see its bracket, and each match as it is played", Cost: screenCost, screen: openTournament},
	{Name: "tournament show", On: SSH | Chat, Args: list("NAME"), Summary: "its entrants and matches", Cost: Report, command: showTournament},
	tournamentCommand("withdraw", "NAME", "give up your place in it"),
	{
		Name: "tournament create", On: SSH | Chat, Args: list("NAME"), Options: list("game format best-of seats at every zone"), Switches: list("unlisted"),
		RoomOptions: planFlags, Summary: "open one for entries, to start by your order or --at a time", Cost: tournamentOrder, command: createTournament,
	},
	{
		Name: "tournament set", On: SSH | Chat, Args: list("NAME"), Options: list("game format best-of seats at every zone"), Switches: list("unlisted listed"),
		RoomOptions: planFlags, Summary: "change its options, until the start", Cost: tournamentOrder, command: changeTournament,
	},
	tournamentCommand("start", "NAME", "close the entries, and call the first matches"),
	tournamentCommand("pause", "NAME", "start no more rounds"),
	tournamentCommand("resume", "NAME", "end a pause"),
	tournamentCommand("award", "NAME MATCH PLAYER...", "say who won a match, whatever was played"),
	tournamentCommand("drop", "NAME PLAYER", "take an entrant out"),
	tournamentCommand("cancel", "NAME", "end it with no winner"),
}

func tournamentCommand(order, args, summary string) *Row {
	return &Row{Name: "tournament " + order, On: SSH | Chat, Args: list(args), Summary: summary, Cost: tournamentOrder, command: orderTournament}
}

func listTournaments(c *Call, _ *protocol.ListTournaments) (*protocol.TournamentList, error) {
	all, err := c.tournaments()
	return &protocol.TournamentList{Tournaments: all, CalendarUrl: c.arcade.CalendarURL(c.caller.Arrival)}, err
}

func (c *Call) tournaments() ([]*protocol.Tournament, error) {
	if err := c.payer.Check(limits.SentBracketRow); err != nil {
		return nil, err
	}
	all, err := c.arcade.Tournaments.List(c.ctx, c.actor())
	c.payer.Owe(limits.SentBracketRow, len(all))
	return all, err
}

func enterTournament(c *Call, name string) error {
	if err := c.arcade.Tournaments.PayForStatus(c.ctx, c.payer, name); err != nil {
		return err
	}
	c.expected = carries[*protocol.TournamentStatus]
	return c.arcade.Tournaments.Enter(c.ctx, c.visit.Presence, name)
}

func enterAhead(c *Call) (answer, error) {
	// Paying first also finds it, so that a mistyped name makes no account.
	if err := c.arcade.Tournaments.PayForOrder(c.ctx, c.payer, c.arg(0)); err != nil {
		return answer{}, err
	}
	if err := c.registerKey(); err != nil {
		return answer{}, err
	}
	by := c.actor()
	t, err := c.arcade.Tournaments.AddEntrant(c.ctx, by, c.arg(0))
	if err != nil {
		return answer{}, err
	}
	line := t.Entered(by.ID)
	if c.visit == nil {
		command, _ := c.arcade.Address.TournamentInvite(c.caller.Arrival, t.Name)
		line += " To play: " + command
	}
	return done(line), nil
}

func followingOf(m *protocol.FollowTournament) Following {
	if m.Watch {
		return Following{m.Tournament, tournament.EveryMatch}
	}
	return Following{m.Tournament, tournament.OnlyBracket}
}

func followTournament(c *Call, f Following) error {
	if err := c.pay(followCost); err != nil && f.Name != "" { // stopping always works
		return err
	}
	if f.Name != "" {
		if err := c.arcade.Tournaments.PayForStatus(c.ctx, c.payer, f.Name); err != nil {
			return err
		}
	}
	return c.follow(f.Name, f.Way)
}

func (c *Call) follow(name string, way tournament.Way) error {
	if name != "" {
		c.expected = carries[*protocol.TournamentStatus]
	}
	return c.arcade.Tournaments.Follow(c.ctx, c.visit.Presence, name, way)
}

func (c *Call) orderTournament(order *protocol.OrderTournament) (string, error) {
	if err := c.arcade.Tournaments.PayForOrder(c.ctx, c.payer, order.Tournament); err != nil {
		return "", err
	}
	return c.arcade.Tournaments.Order(c.ctx, c.actor(), order)
}

func orderAndFollow(c *Call, order *protocol.OrderTournament) error {
	if _, err := c.orderTournament(order); err != nil {
		return err
	}
	return c.follow(order.Tournament, tournament.AsBefore)
}

func (c *Call) verb() string { return strings.TrimPrefix(c.row.Name, "tournament ") }

func openTournament(c *Call) (Screen, error) {
	return Screen{Tournament: c.arg(0), Watch: c.verb() == "watch"}, nil
}

func orderTournament(c *Call) (answer, error) {
	order := &protocol.OrderTournament{Tournament: c.arg(0), Order: c.verb(), Players: c.args[1:]}
	if order.Order == "award" {
		match, err := strconv.ParseUint(c.arg(1), 10, 16)
		if err != nil {
			return answer{}, misuse("MATCH is a number that tournament show gives, not %.32q.", c.arg(1))
		}
		order.Match, order.Players = uint32(match), c.args[2:]
	}
	outcome, err := c.orderTournament(order)
	return done(outcome), err
}
