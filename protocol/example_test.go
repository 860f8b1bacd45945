package protocol_test

import (
	"fmt"

	"github.com/hovershell/hovershell/protocol"
)

func ExampleAppend() {
	join := &protocol.Join{Name: "123"}
	plain, _ := protocol.Append(nil, protocol.Plain, protocol.ActionJoin, join)
	binary, _ := protocol.Append(nil, protocol.Protobuf, protocol.ActionJoin, join)
	fmt.Printf("%s\n% X\n", plain, binary)
	// Output:
	// {"action":"Join","name":"123"}
	// 7E 0A 81 00 01 00 00 05 0A 03 31 32 33
}

func ExampleTable_Decode() {
	table := protocol.NewTable()
	for _, data := range []string{`{"action":"Say","text":"hello"}`, `{"action":"Shout"}`} {
		packet, err := table.Decode([]byte(data))
		if say, ok := packet.Message.(*protocol.Say); ok {
			fmt.Println(packet.Encoding, say.GetText())
		} else {
			fmt.Println(err)
		}
	}
	// Output:
	// plain hello
	// unknown action "Shout"
}

func ExampleGameActions() {
	input, state := protocol.GameActions("cycles", 4)
	fmt.Printf("%s %#x, %s %#x\n", input.Name, input.Index, state.Name, state.Index)
	// Output: CyclesInput 0x840001, CyclesState 0x840002
}
