package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

const keepSent = `globalThis.sent = [];
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (packet) { sent.push(btoa(String.fromCharCode(...packet))); send.call(this, packet); };`

func TestOnlyWhatThePlayerDoesKeepsTheirSeat(t *testing.T) {
	page := browser.Open(t, serve(t).URL(alone), browser.Options{NoWebGL: true, Script: keepSent})
	inputs := func() (automatic, own int) {
		for _, data := range browser.Eval[[][]byte](page, "sent") {
			packet, err := protocol.NewTable().Decode(data)
			check(t, err)
			if input, ok := packet.Message.(*protocol.Input); ok && input.Automatic {
				automatic++
			} else if ok {
				own++
			}
		}
		return automatic, own
	}
	page.SignUp("ada")
	page.WaitUntil("the input with which the page begins a round", func() bool { automatic, _ := inputs(); return automatic > 0 })
	if _, own := inputs(); own > 0 {
		t.Fatalf("%d inputs count as the player's", own)
	}
	page.Press("KeyD")
	page.WaitUntil("the player's own input", func() bool { _, own := inputs(); return own > 0 })
}
