package request

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

func planFlags(games ...sim.Game) []options.Option {
	return options.WithoutRoomOnly(options.Flags(games...))
}

func planOf(c *Call, m *protocol.CreateTournament) (bracket.Plan, error) {
	return convert.Plan(m, c.arcade.Hub.Games())
}

// create charges for a new tournament only if it is made.
func (c *Call) create(plan bracket.Plan) error {
	if err := c.payer.Check(limits.NewTournament); err != nil {
		return err
	}
	if err := c.arcade.Tournaments.Create(c.ctx, c.actor(), plan); err != nil {
		return err
	}
	c.payer.Owe(limits.NewTournament, 1)
	return nil
}

func createAndFollow(c *Call, plan bracket.Plan) error {
	if err := c.create(plan); err != nil {
		return err
	}
	return c.follow(plan.Name, tournament.OnlyBracket)
}

func changedPlanOf(c *Call, m *protocol.ChangeTournament) (bracket.Plan, error) {
	return planOf(c, cmp.Or(m.Plan, new(protocol.CreateTournament)))
}

func (c *Call) change(plan bracket.Plan) error {
	if err := c.arcade.Tournaments.PayForOrder(c.ctx, c.payer, plan.Name); err != nil {
		return err
	}
	return c.arcade.Tournaments.Change(c.ctx, c.actor(), plan)
}

func changeAndFollow(c *Call, plan bracket.Plan) error {
	if err := c.change(plan); err != nil {
		return err
	}
	return c.follow(plan.Name, tournament.AsBefore)
}

// readFormat applies the options that are not a room's.
func (c *Call) readFormat(plan *bracket.Plan) (err error) {
	plan.Format = cmp.Or(bracket.Format(strings.ToLower(c.options["format"])), plan.Format)
	plan.Unlisted = c.has("unlisted") || plan.Unlisted && !c.has("listed")
	if plan.Schedule, err = c.changedSchedule(plan.Schedule); err != nil {
		return err
	}
	if !c.has("best-of") {
		return nil
	}
	if plan.BestOf, err = strconv.Atoi(c.options["best-of"]); err != nil || plan.BestOf < 1 {
		return misuse("--best-of takes a number from 1 up, not %.32q.", c.options["best-of"])
	}
	return nil
}

// changedSchedule applies --at, --every and --zone. Another zone alone keeps the date and the hour.
func (c *Call) changedSchedule(before schedule.Schedule) (schedule.Schedule, error) {
	at, every := c.options["at"], cmp.Or(c.options["every"], before.Every())
	switch {
	case at == schedule.Off:
		every = c.options["every"]
	case at != "":
	case !before.IsSet() && c.has("zone"):
		return before, misuse("--zone goes with --at.")
	case c.has("zone"):
		at = before.Local.Format(time.DateTime)
	case before.IsSet():
		at = before.At.Format(time.RFC3339)
	}
	return schedule.Parse(at, every, cmp.Or(c.options["zone"], before.Zone), time.Now())
}

func createTournament(c *Call) (answer, error) {
	if err := c.registerKey(); err != nil {
		return answer{}, err
	}
	o, err := c.roomRequest(c.options["game"])
	if err != nil {
		return answer{}, err
	}
	plan := bracket.Plan{Name: c.arg(0), Options: o.Options}
	if err := c.readFormat(&plan); err != nil {
		return answer{}, err
	}
	if err := c.create(plan); err != nil {
		return answer{}, err
	}
	return showChanged(c)
}

func changeTournament(c *Call) (answer, error) {
	switch {
	case len(c.options) == 0 || len(c.options) == 1 && c.has("json"):
		return answer{}, misuse("Name an option to change, such as --best-of 3.")
	case c.has("listed") && c.has("unlisted"):
		return answer{}, misuse("Choose one of --listed and --unlisted.")
	}
	if err := c.arcade.Tournaments.PayForOrder(c.ctx, c.payer, c.arg(0)); err != nil {
		return answer{}, err
	}
	t, err := c.arcade.Tournaments.Lookup(c.ctx, c.arg(0))
	if err != nil {
		return answer{}, err
	}
	plan := t.Plan
	if plan.Options, err = c.changedOptions(plan.Options); err != nil {
		return answer{}, misuse("%v", err)
	}
	if err := c.readFormat(&plan); err != nil {
		return answer{}, err
	}
	if err := c.arcade.Tournaments.Change(c.ctx, c.actor(), plan); err != nil {
		return answer{}, err
	}
	return showChanged(c)
}

// changedOptions applies the flags of a room. Another game or mode keeps the size of a match, and a length that was chosen.
func (c *Call) changedOptions(before spec.Options) (spec.Options, error) {
	games := c.arcade.Hub.Games()
	before = options.Fit(before, games)
	var choice, rest []options.Setting
	for name, value := range c.options {
		if name == "game" || name == "mode" {
			choice = append(choice, options.Setting{Name: name, Value: value})
		}
	}
	for _, flag := range options.Flags(games...) {
		if c.has(flag.Name) {
			rest = append(rest, options.Setting{Name: flag.Name, Value: c.options[flag.Name]})
		}
	}
	after, err := options.Change(before, choice, games)
	if err != nil {
		return after, err
	}
	after = options.KeepTime(before, after, games)
	after.Seats = before.Seats
	return options.Change(after, rest, games)
}
