package arcade

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

const (
	// BotsSetting names the setting that keeps a player's [spec.Difficulty.Chosen].
	BotsSetting = "bots"
	// levelWait is the longest that a quick match waits for the database.
	levelWait = time.Second
)

// Progress returns the goals, streak and personal bests of an account or a guest. With the ID 0, nothing is reached.
func (a *Arcade) Progress(ctx context.Context, id int64) (progress.Report, error) {
	record, err := a.Records.Progress(ctx, id)
	return record.Report(a.Hub.Games(), time.Now()), store.Refusal(a.Log, err)
}

// Progress is [Arcade.Progress] for the visit's own.
func (v *Visit) Progress(ctx context.Context) (progress.Report, error) {
	return v.Arcade.Progress(ctx, v.Record().ID)
}

// difficulty is zero unless the request may seat a person in a quick match.
func (v *Visit) difficulty(ctx context.Context, request room.Request) spec.Difficulty {
	game := request.Options.Game
	if request.Room != "" {
		game = room.PublicPrefix(strings.ToLower(request.Room))
	}
	if request.Watch || v.Person().Bot || request.Room != "" && game == "" {
		return spec.Difficulty{}
	}
	d := spec.Difficulty{Earned: sim.Normal}
	d.Chosen, _ = spec.ParseBots(v.Record().Setting(BotsSetting)) // anything else that a client has saved there means auto
	if request.Options.Bots == sim.Normal && !request.IfNew {
		d.Chosen = sim.Normal
	}
	ctx, cancel := context.WithTimeout(ctx, levelWait)
	defer cancel()
	if record, err := v.Arcade.Records.Progress(ctx, v.Record().ID); err == nil {
		d.Earned = record.Games[cmp.Or(game, v.Arcade.Hub.Games()[0].Name)].Skill.Level()
	}
	return d
}

// keepProgress gives the visit's account what it gained as a guest. A failure does not undo signing in.
func (v *Visit) keepProgress(ctx context.Context, former *accounts.Record) {
	if !former.Guest() {
		return
	}
	if err := v.Arcade.Records.KeepProgress(ctx, former.ID, v.Record().ID); err != nil {
		v.Send(room.Event{Kind: room.Notice, Text: "What you gained as a guest could not be saved: " + store.Refusal(v.Arcade.Log, err).Error()})
	}
}
