package command

import (
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// NeedsScreen reports whether the call is for [Call.Screen], and not [Call.Run].
func (call Call) NeedsScreen() bool { return call.command.screen != nil }

// Screen returns where the terminal should start, with a room's options checked.
func (call Call) Screen(hub *room.Hub) (tui.Start, error) {
	start, err := call.command.screen(call)
	if err != nil || start.Join == nil {
		return start, err
	}
	if err := hub.Check(*start.Join); err != nil {
		return start, misuse("%v", err)
	}
	return start, nil
}

func openMenu(Call) (tui.Start, error) { return tui.Start{}, nil }

func openAdmin(Call) (tui.Start, error) { return tui.Start{Admin: true}, nil }

func openWatch(call Call) (tui.Start, error) {
	return tui.Start{Join: &room.Request{Room: call.arg(0), Watch: true}}, nil
}

func openGame(call Call) (start tui.Start, err error) {
	request := room.Request{
		Game: call.command.name, Room: call.arg(0), Queue: true,
		Mode: strings.ToLower(call.options["mode"]), Map: call.options["map"], Bots: sim.Level(strings.ToLower(call.options["bots"])),
	}
	if seats := call.options["seats"]; seats != "" {
		if request.Seats, err = strconv.Atoi(seats); err != nil || request.Seats < 1 {
			return start, misuse("--seats takes a number from 1 up, not %.32q.", seats)
		}
	}
	request.RoundTime, err = call.duration("time")
	return tui.Start{Join: &request}, err
}
