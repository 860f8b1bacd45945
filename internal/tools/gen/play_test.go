package gen_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/tools/gen"
)

func TestTheJavaScriptClientJoinsChatsAndMoves(t *testing.T) {
	t.Parallel()
	want := `js-plain joined; js-plain said héllo; moved
js-json joined; js-json said héllo; moved
js-protobuf joined; js-protobuf said héllo; moved
`
	for _, schema := range []string{"", "testdata/kinds.proto"} {
		if got := gen.RunJS(t, schema, "testdata/play.mjs", host.Start(t).WebSocket()); got != want {
			t.Errorf("schema %q: got\n%s", schema, got)
		}
	}
}

func TestTheCSharpClientJoinsChatsAndMoves(t *testing.T) {
	t.Parallel()
	if got := gen.RunCSharp(t, "", "testdata/Play.cs", host.Start(t).WebSocket()); got != "mono joined; mono said hello; moved\n" {
		t.Errorf("got %s", got)
	}
}
