package bridge

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// On a cluster, the view comes from whichever edge is asked, and the board from a room on another node.
func TestAClientCanHaveAGamesViewOrItsBoard(t *testing.T) {
	t.Parallel()
	server := host.Start(t)
	c, joined := joinWith(t, server.HTTP, client.Options{Encoding: protocol.Protobuf, Deltas: true}, "ada", "")
	response, err := http.Get(server.URL("/" + joined.Rules.View))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if module, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(module), "createView") {
		t.Errorf("%s gave %s, %v", joined.Rules.View, response.Status, err)
	}

	if _, err := c.Ask(t.Context(), protocol.ActionShowBoards, &protocol.ShowBoards{}, nil); err != nil {
		t.Fatal(err)
	}
	state, err := client.Await[*protocol.State](t.Context(), c)
	if err != nil || len(state.Board) == 0 || state.Terrain == nil {
		t.Errorf("the next state has %d pixels, %v", len(state.GetBoard()), err)
	}
}
