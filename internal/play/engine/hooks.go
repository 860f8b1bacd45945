package engine

import (
	"iter"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/ticks"
)

// A Keeper saves rooms, so that they outlast the process.
type Keeper interface {
	// Open returns the hooks of a room that is opening, or an error that refuses it. It is
	// called under the engine's lock, and must not call the room or the engine.
	Open(r *Room, name string) (Hooks, error)
}

// Hooks follow one room. Embed [NoHooks] to leave some out.
type Hooks interface {
	// These are called by the room's goroutine with no lock held, and may call the room.

	// BeforeTick reports whether the room may tick.
	BeforeTick() bool
	AfterTick(*ticks.Ticker)
	// KeepsRound reports whether a round in play stays in the room's log, now that its goroutine
	// is ending. If not, the round is reported as cut short, and then Closed is called.
	// The room is still open if it is the engine that is closing.
	KeepsRound(stillOpen bool) bool
	Closed()

	// These are called under the room's lock, and must not block or call the room.

	// Report receives what should be stored.
	Report(room.Report)
	// Changed says that the room's people, options or last result are not as they were.
	Changed()
	// Show follows each [room.Client.Show] of a tick.
	Show(frames *room.Frames, audience iter.Seq[room.Client])
	// Saving reports whether a crash could still undo a result. Players are shown it only afterwards.
	Saving() bool
	// WantsFrame asks for one, even from a match that stands still.
	WantsFrame() bool
	// Running reports whether quick match may send people to the room.
	Running() bool
	// Closing is called under the engine's lock as well. Stored says whether the room is a named one that lasts.
	Closing(stored bool)
}

// NoHooks let a room run, and save nothing of it. They lack Report.
type NoHooks struct{}

//revive:disable:exported They are those of Hooks.

func (NoHooks) BeforeTick() bool                         { return true }
func (NoHooks) AfterTick(*ticks.Ticker)                  {}
func (NoHooks) KeepsRound(bool) bool                     { return false }
func (NoHooks) Closed()                                  {}
func (NoHooks) Changed()                                 {}
func (NoHooks) Show(*room.Frames, iter.Seq[room.Client]) {}
func (NoHooks) Saving() bool                             { return false }
func (NoHooks) WantsFrame() bool                         { return false }
func (NoHooks) Running() bool                            { return true }
func (NoHooks) Closing(bool)                             {}

//revive:enable:exported

// unsaved is the default [Keeper], and the hooks of all its rooms.
type unsaved struct {
	NoHooks
	recorder *room.Recorder
}

func (u unsaved) Open(*Room, string) (Hooks, error) { return u, nil }
func (u unsaved) Report(report room.Report)         { u.recorder.Record(report) }
