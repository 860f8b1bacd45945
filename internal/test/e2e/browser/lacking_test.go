package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

const missingAPIs = `
for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { value: null });
for (const [owner, ...names] of [
	[window, 'AudioContext', 'OffscreenCanvas', 'RTCPeerConnection', 'ResizeObserver', 'IntersectionObserver', 'WebGL2RenderingContext', 'Notification', 'BroadcastChannel', 'structuredClone', 'requestIdleCallback', 'visualViewport'],
	[Navigator.prototype, 'getGamepads', 'userActivation', 'keyboard', 'clipboard', 'locks', 'storage', 'vibrate'],
	[Element.prototype, 'checkVisibility', 'setPointerCapture', 'requestFullscreen', 'animate', 'moveBefore'],
	[Document.prototype, 'execCommand', 'fullscreenEnabled'],
	[Map, 'groupBy'], [Object, 'groupBy'], [Promise, 'withResolvers'], [AbortSignal, 'timeout', 'any'], [URL, 'canParse', 'parse'], [Crypto.prototype, 'randomUUID', 'subtle'],
]) for (const name of names) delete owner[name];`

const forbiddenAPIs = `{
function forbid() { throw new DOMException('denied', 'SecurityError'); }
for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get: forbid });
for (const [owner, ...names] of [
	[window, 'AudioContext', 'OffscreenCanvas', 'RTCPeerConnection', 'BroadcastChannel'],
	[Navigator.prototype, 'getGamepads', 'vibrate'], [Keyboard.prototype, 'getLayoutMap'], [LockManager.prototype, 'request'],
	[Element.prototype, 'setPointerCapture', 'requestFullscreen', 'animate'], [Document.prototype, 'execCommand'],
	[History.prototype, 'pushState', 'replaceState'],
]) for (const name of names) owner[name] = forbid;
}`

// fullStorage fills the real thing, to the last character.
const fullStorage = `
for (const storage of [localStorage, sessionStorage]) {
	for (let size = 1 << 23, i = 0; size >= 1; ) {
		try { storage.setItem(String.fromCharCode(++i), 'x'.repeat(size - 1)); } catch { size >>= 1; }
	}
}`

func TestTheMatchRunsWhateverTheBrowserLacks(t *testing.T) {
	for name, script := range map[string]string{"missing": missingAPIs, "forbidden": forbiddenAPIs, "full": fullStorage} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, "--rtc", "127.0.0.1:0")
			p := browser.Open(t, server.URL("/?game=tanks&room=duel&bots=off&seats=2"), browser.Options{NoWebGL: true, Script: script})
			p.WaitText("#unsaved", "nothing is saved")
			p.SignUp("ada")
			grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "duel"})
			p.WaitText("#scores", "ada", "grace")
			firesAgain(p)
			p.MouseDown(browser.Point{X: 400, Y: 200})
			waitState(p, shellInFlight)
			p.MouseUp(browser.Point{X: 400, Y: 200})
			p.Say("hello")
			p.WaitUntil("chat", grace.hasHeard("room", "hello"))
			p.Press("KeyM")
			p.WaitText("#toast", "Sound: Off")
			p.Press("Escape")
			p.Click("#menu [data-copy]")
			p.Press("Escape")
			leave(p)
			p.Click(`a[href="#/leaderboard"]`)
			p.WaitVisible("#leaderboard")
			p.Click(`nav a[href="#/account"]`)
			p.WaitText("#account", "this one")
		})
	}
}

func TestThePageSaysSoWhenStorageFillsLater(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), browser.Options{NoWebGL: true})
	p.WaitFor("document.getElementById('unsaved').hidden")
	browser.Eval[any](p, fullStorage)
	p.SignUp("ada")
	p.WaitText("#scores .me", "ada")
	leave(p)
	p.WaitText("#unsaved", "nothing is saved")
}

func TestHJKLSteerOnceTheyAreChosen(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), browser.Options{NoWebGL: true})
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	p.Press("Escape")
	p.Click("#menu-settings")
	p.Click("#settings [value=hjkl]")
	p.Press("Escape")
	p.KeyDown("KeyH")
	p.KeyDown("KeyS")
	waitState(p, headingLeft+" && "+aimingDown)
	p.KeyUp("KeyH")
	p.Press("KeyC")
	p.WaitText("#toast", "Match chat: Hidden")
	p.Press("?")
	p.WaitText("#help-keys", "KHJL")
}

func TestOnlyAnAlertSoundsInAHiddenTab(t *testing.T) {
	p := browser.Open(t, serve(t).URL("/"), browser.Options{NoWebGL: true, Script: `{
		const { start } = AudioScheduledSourceNode.prototype;
		globalThis.tones = 0;
		AudioScheduledSourceNode.prototype.start = function (when) {
			tones++;
			start.call(this, when);
		};
	}`})
	p.Press("KeyX")
	browser.Eval[bool](p, `import('./main.js').then(({ Sound, bindAlerts }) => {
		globalThis.sound = new Sound();
		globalThis.handlers = {};
		sound.unlock();
		bindAlerts({ sound, settings: { get: () => '' }, session: { on: (name, handler) => (handlers[name] = handler) } });
		return true;
	})`)
	p.WaitFor("(sound.tone({ from: 440, seconds: 0.01 }), tones > 0)")
	p.Hide()
	if !p.Is("(tones = 0, sound.tone({ from: 440, seconds: 0.01 }), tones === 0)") {
		t.Error("a game's sound played in a hidden tab")
	}
	if !p.Is("(handlers.Joined({ tournament: 'cup', seat: 1 }), tones > 0)") {
		t.Error("the call to a match was silent")
	}
}
