package request

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// A Replay is the ID of one, and the moment from which to watch it.
type Replay struct {
	ID string
	At time.Duration
	// Paused holds it at that moment.
	Paused bool
}

// WatchReplay takes the visit out of any room, and queues a [room.Custom] event with a
// [*playback.Player], which its front end is to show.
var WatchReplay = define(Row{Span: "WatchReplay", Cost: limits.Replays.Cost(1), Also: "a replay that is watched or downloaded"}, does(watchReplay))

var gifRow = &Row{Name: "gif", On: SSH, Args: list("ID"), Summary: "a replay's best moment: end the line with > FILE.gif", Cost: WatchReplay.Cost, command: replayGIF}

var replayRows = []*Row{
	{Name: "replay", On: SSH, Args: list("ID"), Options: list("at"), Summary: "watch a round again", Cost: screenCost, screen: openReplay},
	{Name: "replays", On: SSH | Chat, Summary: "your own recent replays", Cost: Results, command: replays},
	gifRow,
	WatchReplay.Row,
	define(Row{Action: protocol.ActionControlReplay, Cost: limits.ReplayOrders.Cost(1)}, does(controlReplay)).Row,
}

func openReplay(c *Call) (Screen, error) {
	at, err := playback.ParseMoment(c.options["at"])
	if err != nil {
		return Screen{}, misuse("--at: %v.", err)
	}
	if c.arg(0) == "" {
		return Screen{}, misuse("ID is missing.")
	}
	return Screen{Replay: c.arg(0), At: at}, nil
}

// PrintsFile reports whether the answer is no text, so that a terminal would garble it.
func (c *Call) PrintsFile() bool { return c.row == gifRow }

func replayGIF(c *Call) (answer, error) {
	if c.has("json") {
		return answer{}, misuse("A GIF has no --json.")
	}
	file, err := c.arcade.ReplayGIF(c.ctx, c.caller.Addr, c.payer, c.arg(0))
	return answer{text: string(file)}, err
}

func replays(c *Call) (answer, error) {
	matches, err := c.arcade.Reports.Replays(c.ctx, c.caller.Account.ID)
	if err != nil {
		return answer{}, err
	}
	type listed struct {
		ID string `json:"id"`
		store.RecentMatch
		URL string `json:"url"`
	}
	all, table := []listed{}, heading("ID", "ENDED (UTC)", "GAME", "MODE", "MAP", "RESULT", "POINTS")
	for _, m := range matches {
		_, link := c.arcade.Address.ReplayInvite(c.caller.Arrival, m.Replay, 0)
		all = append(all, listed{m.Replay, m, link})
		table.add(m.Replay, m.Ended.Format("2006-01-02 15:04"), m.Game, m.Mode, cmp.Or(m.Map, "-"), stats.Outcome(m), m.Points)
	}
	text := table.or("You have no replays yet. Each round that you play makes one.")
	if len(all) > 0 {
		command, link := c.arcade.Address.ReplayInvite(c.caller.Arrival, all[0].ID, 0)
		text += "\nTo watch the newest:\n    " + command + "\n    " + link + "\n"
		command, _ = c.arcade.GIFDownload(c.caller.Arrival, all[0].ID)
		text += "To save its best moment:\n    " + command + "\n"
	}
	return answer{text, all}, nil
}

func watchReplay(c *Call, replay Replay) (err error) {
	recorded, err := c.visit.WatchReplay(c.ctx, replay.ID)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			c.visit.StopWatching()
		}
	}()
	games := c.arcade.Hub.Games()
	if !slices.ContainsFunc(games, func(g sim.Game) bool { return g.Name == recorded.Game }) {
		return refusal.New("not_found", "That replay is of %s, which this server no longer has.", recorded.Game)
	}
	player, err := playback.New(recorded, games, replay.At)
	if err != nil {
		return refusal.New("damaged", "It cannot be played: %v.", err)
	}
	if replay.Paused {
		player.StartPaused(replay.At)
	}
	v := c.visit
	player.ID, player.Wake, player.Epoch = strings.ToLower(replay.ID), v.Nudge, v.Began
	player.MayJump = func() error { return v.Payer().Spend(limits.ReplayJump) }
	c.expected = carries[*playback.Player]
	v.Leave()
	v.Send(room.Event{Kind: room.Custom, Payload: player})
	return nil
}

func controlReplay(c *Call, m *protocol.ControlReplay) error {
	p := c.conn.Replay()
	if p == nil {
		return refusal.New("not_joined", "Send Join with a replay before ControlReplay.")
	}
	switch m.Order {
	case "play", "pause":
		return p.Pause(m.Order == "pause")
	case "seek":
		return p.Seek(int(m.Value))
	case "skip":
		return p.Skip(int(m.Value))
	case "step", "back":
		return p.Step(m.Order == "step")
	case "speed":
		p.SetSpeed(playback.Speed(m.Value))
		return nil
	case "next_kill":
		return p.NextKill()
	case "previous_kill":
		return p.PreviousKill()
	}
	return refusal.New("bad_option", "The orders are play, pause, seek, skip, step, back, speed, next_kill and previous_kill.")
}
