package arcade

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// Alone returns options that give a player a round of their own, so that they and a ghost start together.
func (a *Arcade) Alone(o spec.Options) spec.Options {
	if game, err := options.Game(a.Hub.Games(), o.Game); err == nil && !o.ModeOf(game).Solo() {
		o.Seats = 1
	}
	return o
}

// RaceAction starts a run beside an account's ghost on a board. It has no name in it, so it can be stored.
func RaceAction(o spec.Options, board round.Board, account int64) notices.Action {
	asked := sim.OptionValues("").With("mode", o.Mode).With(notices.GhostOption, fmt.Sprintf(runChoice, account, board.Day, board.Rules))
	if o.Map != "" {
		asked = asked.With("map", o.Map)
	}
	if o.Seats != 0 {
		asked = asked.With("seats", strconv.Itoa(o.Seats))
	}
	return notices.Action{Label: "race", Game: o.Game, Options: asked}
}

// reviseRace is for a notice that has waited. If its run can no longer be raced, it says so, and offers today's without that ghost.
func (a *Arcade) reviseRace(n notices.Notice) notices.Notice {
	asked := n.Action.Options
	account, board := chosenRun(asked.Get(notices.GhostOption))
	if account == 0 {
		return n
	}
	current := a.Reports.CurrentBoard(spec.Options{Game: n.Action.Game, Mode: asked.Get("mode"), Map: asked.Get("map")})
	if current == (round.Board{}) {
		n.Text, n.Action = n.Text+" That board is gone.", notices.Action{}
	} else if why := whyStale(board, current); why != "" {
		n.Text, n.Action.Label, n.Action.Options = n.Text+" "+why, "play today's", asked.With(notices.GhostOption, BestGhost)
	}
	return n
}

// announceBest tells those whom a run has overtaken, and the webhooks of a record. Only the home hears of runs.
func (a *Arcade) announceBest(best store.NewBest) {
	if best.Bots || best.Rank > 1 && len(best.Overtaken) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	names, err := a.Store.Names(ctx, []int64{best.Player})
	from := room.Person{ID: best.Player, Name: names[best.Player]}
	if err != nil || from.Name == plaintext.BannedName || from.Name == plaintext.DeletedName {
		return
	}
	// Such news would say when they were here.
	account, err := a.Store.ByID(ctx, from.ID)
	if err != nil || a.People.Record(account).AppearsOffline() || a.People.IsOnline(from.ID) && !a.People.AppearsOnline(from.ID) {
		return
	}
	board := stats.BoardName(best.Game, best.Mode, best.Board.Map)
	action := RaceAction(a.Alone(spec.Options{Game: best.Game, Mode: best.Mode, Map: best.Board.Map}), best.Board, best.Player)
	// Whoever plays first on a day leads its board, which is no news.
	if best.Rank == 1 && (best.Board.Day == 0 || len(best.Overtaken) > 0) {
		a.Notices.Post(notices.Notice{Kind: notices.Record, From: from, Action: action, Text: fmt.Sprintf("%s set a record in %s: %v.", from.Name, board, best.Score)})
	}
	text := fmt.Sprintf("%s overtook you in %s, with %v.", from.Name, board, best.Score)
	for _, id := range best.Overtaken {
		// The inbox logs its own faults, and refuses an account that has gone meanwhile.
		_ = a.Inbox.Post(ctx, notices.Notice{Kind: notices.Overtaken, To: notices.AudienceOf(id), From: from, Text: text, Action: action})
	}
}
