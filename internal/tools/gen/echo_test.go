package gen

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/protocol"
)

const kindsFile = "testdata/kinds.proto"

// A mirror sends each client a Ping and then a Sample with every kind of field
// at its limits. It expects the Pong, and the same values back in an Echo.
type mirror struct {
	t            *testing.T
	table        *protocol.Table
	sample, echo protocol.Action
	passed       chan protocol.Encoding
}

// checkEchoes gives run the mirror's URL, and expects that many good echoes.
func checkEchoes(t *testing.T, want int, run func(url string)) {
	s, err := load(kindsFile)
	if err != nil {
		t.Fatal(err)
	}
	dynamic := func(a action) protocol.Action {
		return protocol.Action{Index: a.Index, Name: a.Name, New: func() proto.Message { return dynamicpb.NewMessage(a.Message) }}
	}
	m := &mirror{t, protocol.NewTable(), dynamic(s.own[0]), dynamic(s.own[1]), make(chan protocol.Encoding, want)}
	if err := m.table.Add(m.echo); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(m)
	defer server.Close()
	run("ws" + strings.TrimPrefix(server.URL, "http"))
	if len(m.passed) != want {
		t.Errorf("%d good echoes, want %d", len(m.passed), want)
	}
}

func (m *mirror) filled(action protocol.Action) proto.Message {
	message := action.New()
	text, _ := os.ReadFile("testdata/kinds.json")
	if err := protojson.Unmarshal(text, message); err != nil {
		m.t.Error(err)
	}
	return message
}

func (m *mirror) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		m.t.Error(err)
		return
	}
	defer socket.Close()
	var encoding protocol.Encoding
	expect := func(want proto.Message) bool {
		_, data, _ := socket.ReadMessage()
		packet, err := m.table.Decode(data)
		encoding = packet.Encoding
		if err != nil || !proto.Equal(packet.Message, want) {
			m.t.Errorf("%v: %v\n got %v\nwant %v", encoding, err, packet.Message, want)
			return false
		}
		return true
	}
	send := func(action protocol.Action, message proto.Message) bool {
		data, err := protocol.Append(nil, encoding, action, message)
		return err == nil && socket.WriteMessage(min(websocket.TextMessage+int(encoding), websocket.BinaryMessage), data) == nil
	}
	newer := protocol.Action{Index: 0x817777, Name: "FromANewerServer"}
	if expect(&protocol.Hello{}) && send(newer, &protocol.Said{}) &&
		send(protocol.ActionPing, &protocol.Ping{Time: "12"}) && expect(&protocol.Pong{Time: "12"}) &&
		send(m.sample, m.filled(m.sample)) && expect(m.filled(m.echo)) {
		m.passed <- encoding
	}
}

func TestJavaScriptCarriesEveryKindOfField(t *testing.T) {
	t.Parallel()
	checkEchoes(t, 3, func(url string) { runJS(t, kindsFile, "testdata/echo.mjs", url) })
}

func TestCSharpCarriesEveryKindOfField(t *testing.T) {
	t.Parallel()
	checkEchoes(t, 1, func(url string) { runCSharp(t, kindsFile, "testdata/Echo.cs", url) })
}

// The program also links a schema written for gogs and a copy of Hovershell's,
// neither of which may clash with package protocol.
func TestGoCarriesEveryKindOfField(t *testing.T) {
	need.FullRun(t, need.Compiler)
	t.Parallel()
	dir := t.TempDir()
	for _, protoFile := range []string{kindsFile, "testdata/gogs.proto", ""} {
		mustGenerate(t, "go", protoFile, dir)
	}
	engine, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	mod := regexp.MustCompile(`^module (.*)`).ReplaceAllString(readFile(t, "../../../go.mod"), "module example.com/echo\nrequire $1 v0.0.0\nreplace $1 => \""+engine+`"`)
	writeFile(t, filepath.Join(dir, "go.mod"), mod)
	writeFile(t, filepath.Join(dir, "go.sum"), readFile(t, "../../../go.sum"))
	writeFile(t, filepath.Join(dir, "main.go"), readFile(t, "testdata/echo.go.txt"))
	checkEchoes(t, 3, func(url string) { execute(t, "go", "run", "-C", dir, ".", url) })
}

func TestOtherSchemasGiveClientsThatLoad(t *testing.T) {
	t.Parallel()
	script := writeFile(t, filepath.Join(t.TempDir(), "encode.mjs"), `
		const { encode, decode } = await import(process.argv[2]);
		console.log(JSON.stringify(decode(encode('protobuf', 'State', { position: [1.5] }))));`)
	if got, want := runJS(t, "testdata/gogs.proto", script), `{"action":"State","message":{"position":[1.5]}}`+"\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	source := writeFile(t, filepath.Join(t.TempDir(), "Main.cs"), `
		class Program { static void Main() { new Model.Client().OnState += s => s.Position.Add(1.5f); System.Console.Write("ok"); } }`)
	if got := runCSharp(t, "testdata/gogs.proto", source); got != "ok" {
		t.Errorf("got %q", got)
	}
}

func TestJavaScriptClientOnAnUnorderedChannel(t *testing.T) {
	t.Parallel()
	if report := runJS(t, "", "testdata/client.test.mjs"); !regexp.MustCompile(`pass [1-9]`).MatchString(report) {
		t.Errorf("no test ran:\n%s", report)
	}
}

func TestJavaScriptLeavesInheritedNamesUnset(t *testing.T) {
	t.Parallel()
	schema := writeFile(t, filepath.Join(t.TempDir(), "cars.proto"), `syntax = "proto3";
		package cars;
		// @gogs:Components
		message Components { Races Races = 32; }
		message Races { Car Car = 1; }
		message Car { string constructor = 1; uint32 valueOf = 2; }`)
	script := writeFile(t, filepath.Join(t.TempDir(), "encode.mjs"), `
		const { encode } = await import(process.argv[2]);
		console.log(encode('plain', 'Car', {}), encode('protobuf', 'Car', {}).length, encode('plain', 'Car', { constructor: 'Lotus' }));`)
	if got, want := runJS(t, schema, script), `{"action":"Car"} 8 {"action":"Car","constructor":"Lotus"}`+"\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
