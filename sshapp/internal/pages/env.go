package pages

import (
	"context"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// Env is what one player's pages share. Commands run on other goroutines, and may
// use only Ctx, Visit and AtStake.
type Env struct {
	Ctx   context.Context
	Visit *arcade.Visit
	// AtStake is set while the player would forfeit something by leaving their room.
	AtStake atomic.Bool

	ui.Window
	Log chatlog.Log
	// Logged is the last news that only repeated a line of the log.
	Logged string
	// Saved is read again after each command.
	Saved prefs.Saved
	// Room and Panel are as in the last frame. Panel is nil until there has been one.
	Room  room.Info
	Panel *spec.Panel
	// AfterReplay is the way back to the room whose results led to a replay.
	AfterReplay WayBack
	// Bracket is the latest of the tournament that the visit follows.
	Bracket   *protocol.TournamentStatus
	forfeitAt time.Time

	// online is as the lobby last showed it, and sent has the player's last lines of chat.
	online []room.Person
	sent   []typedLine
}

// A WayBack is the room to join when the replay with an ID is left.
type WayBack struct {
	Replay string
	Room   room.Request
}

func (e *Env) games() []sim.Game { return e.Visit.Arcade.Hub.Games() }

// opens returns an item that leads to a page.
func (e *Env) opens(label, help string, page func(*Env) tea.Model) ui.Item {
	return ui.Item{Label: label, Help: help, Choose: func() tea.Cmd { return ui.Open(page(e)) }}
}

// joins returns an item that leads to a room.
func (e *Env) joins(label, help string, wanted room.Request) ui.Item {
	return ui.Item{Label: label, Help: help, Choose: func() tea.Cmd { return e.Join(wanted) }}
}

// Join asks for a room, and offers to watch one that is full. The session opens the
// match when the hub says that the visit is there.
func (e *Env) Join(wanted room.Request) tea.Cmd { return e.confirmJoining(wanted, e.join(wanted)) }

func (e *Env) join(wanted room.Request) tea.Cmd {
	return func() tea.Msg {
		err := request.EnterRoom.Do(e.Ctx, e.Visit, wanted)
		if refusal.Code(err) == "wrong_game" { // the name is what the player meant
			wanted.IfNew = true
			err = request.EnterRoom.Do(e.Ctx, e.Visit, wanted)
		}
		if refusal.Code(err) != "room_full" {
			return err
		}
		watch, queue := wanted, wanted
		watch.Watch, queue.Queue = true, true
		return e.Offer("Room full", err.Error(), e.joins("Watch, and take the next seat", "", queue), e.joins("Only watch", "", watch))()
	}
}

// WatchReplay asks for one. The session opens it when the visit has it.
func (e *Env) WatchReplay(id string) tea.Cmd {
	return e.ConfirmLeaving(func() tea.Msg { return request.WatchReplay.Do(e.Ctx, e.Visit, request.Replay{ID: id}) })
}

func (e *Env) save(name, value string) tea.Cmd {
	return func() tea.Msg {
		return request.SaveSetting.Do(e.Ctx, e.Visit, &protocol.SaveSetting{Name: name, Value: value})
	}
}
