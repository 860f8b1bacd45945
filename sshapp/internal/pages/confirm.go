package pages

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

func (e *Env) confirmRestart(restart tea.Cmd) tea.Cmd {
	return e.Confirm("Restart the round", "This round ends for everyone, and nobody wins it.", ui.Does("Restart it", restart))
}

func (e *Env) confirmReset(reset tea.Cmd) tea.Cmd {
	return e.Confirm("Clear the score", "Everyone starts from nothing. The rounds stay in the export.", ui.Does("Clear it", reset))
}

func (e *Env) confirmOwner(name string, handOver tea.Cmd) tea.Cmd {
	return e.Confirm("Hand the room over", name+" becomes its owner, and only they can give it back.", ui.Does("Hand it over", handOver))
}

// confirmTyped asks before a chat command as the menus do. A command that the player
// may not give is sent as it is, to be refused.
func (e *Env) confirmTyped(line string, send tea.Cmd) tea.Cmd {
	command, typed := strings.CutPrefix(line, "/")
	words := strings.Fields(command)
	if !typed || len(words) == 0 {
		return send
	}
	var inCharge, owner bool
	if e.Panel != nil {
		inCharge, owner = e.Visit.Powers(e.Panel)
	}
	switch verb := spec.Verb(strings.ToLower(words[0])); {
	case verb == spec.Restart && inCharge && e.Room.Phase != room.Waiting:
		return e.confirmRestart(send)
	case verb == spec.Reset && owner:
		return e.confirmReset(send)
	case verb == spec.Owner && owner && len(words) > 1:
		return e.confirmOwner(strings.Join(words[1:], " "), send)
	case verb == "tournament" && len(words) > 2 && slices.Contains([]string{"withdraw", "cancel", "drop", "award"}, strings.ToLower(words[1])):
		return e.Confirm("Tournament "+words[2], line+" gives matches away, and may be impossible to undo.", ui.Does("Go ahead", send))
	}
	return send
}

// ForfeitWarning says what it may cost to leave a seat that is at stake.
func ForfeitWarning(info room.Info) string {
	if info.Tournament != "" {
		return "Leaving may forfeit your match in " + info.Tournament + "."
	}
	return "Leaving may forfeit this rated round."
}

// ConfirmLeaving runs a command that takes the player from this terminal's seat. It asks
// first if the seat is at stake.
func (e *Env) ConfirmLeaving(leave tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		info, inRoom := e.Visit.Room()
		if !inRoom || !e.AtStake.Load() {
			return leave()
		}
		return e.Confirm("Leave the round", ForfeitWarning(info)+" The game goes on meanwhile.", ui.Does("Leave", leave))()
	}
}

// confirmJoining also asks for the sake of a seat that the player has on another connection.
func (e *Env) confirmJoining(wanted room.Request, join tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		if info, inRoom := e.Visit.Room(); inRoom && info.Name == wanted.Room && !wanted.Watch && e.AtStake.Load() {
			return join()
		}
		held, _, holds := e.Visit.Held()
		atStake := held.Tournament != "" || held.Rated && held.Players > 1 && held.Phase == room.Playing && !held.Mode.Cooperative
		if !holds || !atStake || wanted.Watch || leadsTo(wanted, held) {
			return e.ConfirmLeaving(join)()
		}
		return e.Confirm("You have a seat in "+held.Name, ForfeitWarning(held),
			ui.Does("Leave it, and play here", join), e.joins("Go to that seat", "", seatIn(held)))()
	}
}

// leadsTo reports whether a request takes over the seat that the player holds in a room.
func leadsTo(wanted room.Request, held room.Info) bool {
	return wanted.Room == held.Name || wanted.Options.Game == held.Game.Name && wanted.StaysIn(held.Options, held.Mode)
}
