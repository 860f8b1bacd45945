package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func chooseTransport(p *browser.Page, name string) {
	p.Press("Escape")
	p.Click("#menu-settings")
	p.Click("#settings [value=" + name + "]")
}

func TestAPlayerMovesToWebRTCAndFallsBackWhenItBreaks(t *testing.T) {
	server := serve(t, "--rtc", "127.0.0.1:0")
	options := desktop
	options.Script = `addEventListener('DOMContentLoaded', () => {
		window.RTCPeerConnection = class extends RTCPeerConnection {
			constructor() {
				super();
				this.addEventListener('datachannel', ({channel}) => (window.channel = channel));
			}
		};
	})`
	p := browser.Open(t, server.URL("/?game=tanks&room=duel&bots=off&seats=2"), options)
	p.SignUp("ada")
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "duel"})
	chooseTransport(p, "webrtc")
	p.WaitText("#transport-in-use", "Connected by WebRTC")
	p.Press("Escape")
	firesAgain(p)
	p.Say("over UDP")
	p.WaitUntil("chat", grace.hasHeard("room", "over UDP"))
	p.WaitText("#chat-log", "over UDP")

	chooseTransport(p, "websocket")
	p.WaitText("#transport-in-use", "Connected by WebSocket")
	p.Click("#settings [value=webrtc]")
	p.WaitText("#transport-in-use", "Connected by WebRTC")
	p.Press("Escape")
	p.WaitText("#scores .me", "ada")

	p.Is("window.channel.close()")
	p.WaitText("#toast", "WebSocket")
	p.Press("Backquote")
	p.WaitText("#debug", "WebSocket")
	firesAgain(p)
}

func TestPlayGoesOnWhenWebRTCCannotConnect(t *testing.T) {
	options := desktop
	options.Script = `RTCPeerConnection.prototype.setRemoteDescription = () => Promise.reject(new Error('blocked'))`
	p := browser.Open(t, serve(t, "--rtc", "127.0.0.1:0").URL(alone), options)
	p.SignUp("ada")
	chooseTransport(p, "webrtc")
	p.WaitText("#toast", "WebRTC did not work")
	p.WaitText("#transport-in-use", "Connected by WebSocket")
	p.Press("Escape")
	firesAgain(p)
}

func TestAChannelThatLosesItsFirstMessageIsStillUsed(t *testing.T) {
	options := desktop
	options.Script = `{
		const { send } = RTCDataChannel.prototype;
		RTCDataChannel.prototype.send = function () {
			RTCDataChannel.prototype.send = send;
		};
	}`
	p := browser.Open(t, serve(t, "--rtc", "127.0.0.1:0").URL(alone), options)
	p.SignUp("ada")
	chooseTransport(p, "webrtc")
	p.WaitText("#transport-in-use", "Connected by WebRTC")
	p.Press("Escape")
	firesAgain(p)
}
