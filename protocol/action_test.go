package protocol_test

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/protocol"
)

func TestATableTakesNewGamesButNoClashes(t *testing.T) {
	table := protocol.NewTable()
	for _, c := range []struct {
		game      string
		component uint32
		refusal   string
	}{
		{"tanks", 2, ""},
		{"cycles", 4, ""},
		{"cycles", 4, ""},
		{"gems", 4, "belongs to CyclesInput"},
		{"snakes", 5, "the name SnakesInput"},
	} {
		err := table.Add(protocol.GameActions(c.game, c.component))
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s on %d: got %v, want %q", c.game, c.component, err, c.refusal)
		}
	}
	for _, data := range []string{`{"action":"CyclesState"}`, unhex("7E 0A 84 00 02 00 00 00")} {
		packet, err := table.Decode([]byte(data))
		if _, ok := packet.Message.(*protocol.State); !ok || !packet.Action.FromServer || packet.Action.Component() != 4 {
			t.Errorf("%q: got %v, %v", data, packet, err)
		}
	}
}
