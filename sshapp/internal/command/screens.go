package command

import (
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// NeedsScreen reports whether the call is for [Call.Screen], and not [Call.Run].
func (call Call) NeedsScreen() bool { return call.command.screen != nil }

// Screen returns where the terminal should start, with a room's options checked.
func (call Call) Screen(hub *hub.Hub) (tui.Start, error) {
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

func openJoin(call Call) (tui.Start, error) {
	return tui.Start{Join: &room.Request{Room: call.arg(0), Queue: true}}, nil
}

func openGame(call Call) (tui.Start, error) {
	request, err := call.roomRequest()
	request.Options.Game, request.Queue = call.command.name, true
	return tui.Start{Join: &request}, err
}

// roomOptions are those of any command that may make a room.
var roomOptions = []string{"mode", "map", "bots", "bot-count", "seats", "time"}

// roomRequest reads a room's name from the first word, and its options.
func (call Call) roomRequest() (request room.Request, err error) {
	var o spec.Options
	for _, name := range append([]string{"game"}, roomOptions...) {
		if value := call.options[name]; value != "" {
			if o, err = o.With(name, value); err != nil {
				return request, misuse("--%v.", err)
			}
		}
	}
	request = room.Request{Room: call.arg(0), Options: spec.Options{Game: o.Game, Mode: o.Mode, Map: o.Map, Bots: o.Bots, BotCount: o.BotCount, Seats: o.Seats, RoundTime: o.RoundTime}}
	if request.Side, err = spec.ParseSide(call.options["side"]); err != nil {
		return request, misuse("--side: %v.", err)
	}
	return request, nil
}
