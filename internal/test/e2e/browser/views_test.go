package browser

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/network"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// faultyView fails wherever globalThis.fault says, and does not load until globalThis.arrival has come.
const faultyView = `
import { picture } from './art/picture.js';
const check = (where) => { if (globalThis.fault === where) throw new Error('a planted fault'); };
check('load');
await globalThis.arrival;
export function createView(host) {
  const text = Object.assign(document.createElement('p'), { className: 'own' });
  host.append(text, picture(), Object.assign(document.createElement('link'), { rel: 'stylesheet', href: new URL('look.css', import.meta.url) }));
  check('start');
  return {
    push(state, seat) { check('push'); text.textContent = 'seat ' + seat; },
    frame: () => check('frame'),
    destroy() { throw new Error('a planted fault'); },
  };
}`

const keepToasts = `globalThis.toasts = '';
new MutationObserver(() => {
	const text = document.getElementById('toast')?.textContent ?? '';
	if (!toasts.includes(text)) toasts += text;
}).observe(document, { childList: true, subtree: true });`

func renamed(game sim.Game, name string) sim.Game {
	game.Name = name
	return game
}

func TestAGamesOwnViewIsShownOrElseItsBoard(t *testing.T) {
	t.Parallel()
	faulty := renamed(tanks.Game(), "faulty")
	faulty.View = sim.View{Entry: "index.js", Files: fstest.MapFS{
		"index.js":       {Data: []byte(faultyView)},
		"look.css":       {Data: []byte(".own { width: 123px }")},
		"art/picture.js": {Data: []byte("export const picture = () => Object.assign(new Image(), { src: new URL('gem.svg', import.meta.url) });")},
		"art/gem.svg":    {Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>`)},
	}}
	site := host.StartServer(t, server.New(renamed(tanks.Game(), "guild"), faulty), "--rtc", "127.0.0.1:0")
	p := browser.Open(t, site.URL("/?game=guild&room=hall&bots=off&seats=1&seconds=3600"), browser.Options{Width: 480, Height: 360, Script: keepToasts})
	p.ExpectError("The game's view")
	p.ExpectError("a planted fault")
	p.SignUp("ada")
	p.WaitVisible(`#stage canvas[data-view="3d"]`)

	rooms := 0
	enter := func(script string) {
		leave(p)
		rooms++
		p.Is(fmt.Sprintf(`(toasts = '', %s, document.body.appendChild(Object.assign(document.createElement('a'), {href: %q})).click())`,
			script, fmt.Sprintf("?game=faulty&room=r%d&bots=off&seats=1&seconds=3600", rooms)))
	}
	wantBoard := func(why string) {
		p.WaitFor(fmt.Sprintf(`toasts.includes("Showing the plain board: this game's own view %s.")`, why))
		p.WaitVisible(`#stage svg path[data-seat="1"]`)
		p.WaitGone("#stage .own")
	}

	enter("globalThis.fault = 'load'")
	wantBoard("did not load")
	p.Press("KeyF")
	waitState(p, "state.entities.some(({kind}) => kind === 'shell')")

	enter("fault = '', globalThis.arrival = new Promise((resolve) => (globalThis.arrive = resolve))")
	wantBoard("is still loading")
	p.Is("arrive()")
	p.WaitText("#stage .own", "seat 1")
	p.WaitFor("document.querySelector('#stage .own').offsetWidth === 123 && document.querySelector('#stage img').naturalWidth === 7")
	p.WaitGone("#stage svg")

	p.Is("fault = 'frame'")
	wantBoard("stopped working")
	enter("fault = 'start'")
	wantBoard("did not start")

	// WebRTC carries no board.
	enter("fault = ''")
	p.WaitText("#stage .own", "seat 1")
	chooseTransport(p, "webrtc")
	p.WaitText("#transport-in-use", "Connected by WebRTC")
	p.Is("fault = 'push'")
	wantBoard("stopped working")
}

func TestTheFrontPageShowsTheBoardWhenAViewCannotBeFetched(t *testing.T) {
	site := serve(t)
	p := browser.Open(t, "about:blank", desktop)
	p.ExpectError("ERR_BLOCKED_BY_CLIENT")
	p.ExpectError("The game's view did not load")
	browser.Call(p, network.Enable, network.EnableParams{})
	browser.Call(p, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: "*://*:*/views/*", Block: true}}})
	p.Go(site.URL("/"))
	p.WaitText("#preview-title", "plain board")
	p.WaitVisible("#preview svg path[data-seat]")
}
