package together

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// overheard keeps the inputs that the rules were last given.
type overheard struct {
	sim.Match
	inputs *atomic.Pointer[sim.BySeat[sim.Input]]
}

func (o overheard) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	o.inputs.Store(new(*inputs))
	return o.Match.Step(inputs)
}

const noteTicks = browser.ImportView + `.then(({Pilot}) => {
	const {steer} = Pilot.prototype;
	Pilot.prototype.steer = function (...args) {
		steer.apply(this, args);
		window.tickSent = this.input.tick;
	};
	return true;
})`

func TestEachClientsLagReachesTheRules(t *testing.T) {
	t.Parallel()
	var inputs atomic.Pointer[sim.BySeat[sim.Input]]
	inputs.Store(new(sim.BySeat[sim.Input]))
	game := tanks.Game()
	game.New = func(settings sim.Settings) sim.Match { return overheard{tanks.Game().New(settings), &inputs} }
	server, far := host.StartServer(t, server.New(game)), slowlink.Shape{RoundTrip: 200 * time.Millisecond}
	farHTTP := slowlink.Start(t, server.HTTP, far).Addr()
	const most = 4 // ticks in 150 ms

	ada := sshUser(t, server, "ada")
	ada.Addr = slowlink.Start(t, server.SSH, far).Addr()
	term := ada.Open(t, "tanks den --bots easy --time 1h")
	term.WaitFor("ada")
	page := browser.Open(t, server.URL("/?game=tanks&room=den"), cheap)
	page.SignUp("grace")
	page.WaitVisible("#match[data-phase=playing]")
	bot, err := client.Dial(t.Context(), "ws://"+farHTTP+"/ws", client.Options{Encoding: protocol.Protobuf})
	if err == nil {
		t.Cleanup(func() { _ = bot.Close() })
		_, err = bot.Join(t.Context(), &protocol.Join{Name: "rusty", Room: "den"})
	}
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = bot.Run(t.Context(), new(client.Handlers).Dispatch) }()
	room := watch(t, server, "den")
	host.Eventually(t, "the round trips", func() bool { return room.score("ada").Latency >= 150 && room.score("rusty").Latency >= 150 })
	lagOnceFiring := func(name string, firing bool) uint8 {
		var input sim.Input
		host.Eventually(t, name+"'s input", func() bool {
			input = inputs.Load()[room.score(name).Seat]
			return (input.Buttons&sim.Fire != 0) == firing
		})
		return input.Lag
	}

	term.Type("f")
	if lagOnceFiring("ada", true) != most {
		t.Error("a terminal's round trip is not made up for")
	}
	for _, c := range []struct {
		input *protocol.Input
		lag   uint8
	}{{&protocol.Input{Buttons: 1}, most}, {&protocol.Input{Tick: 1 << 30}, 0}, {&protocol.Input{Buttons: 1, Tick: 1}, most}} {
		if err := bot.SendInput(c.input); err != nil {
			t.Fatal(err)
		}
		if lag := lagOnceFiring("rusty", c.input.Buttons != 0); lag != c.lag {
			t.Errorf("with tick %d the lag is %d, want %d", c.input.Tick, lag, c.lag)
		}
	}
	browser.Eval[bool](page, noteTicks)
	page.Press("KeyF")
	lagOnceFiring("grace", true)
	if sent := browser.Eval[int](page, "window.tickSent"); sent <= 0 {
		t.Errorf("the page says that it saw tick %d", sent)
	}
}
