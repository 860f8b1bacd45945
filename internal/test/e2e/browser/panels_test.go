package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

// doubleClick lets the page answer the first click before it makes the second.
func doubleClick(p *browser.Page, selector string, answered func()) {
	p.Click(selector)
	answered()
	at := browser.Eval[browser.Point](p, "lastClick")
	for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		browser.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 2})
	}
}

// owning opens the page of a room that ada owns, and that the others are in.
func owning(t *testing.T, url, addr string, others ...string) (p *browser.Page, peers []*peer) {
	t.Helper()
	options := desktop
	options.Height, options.Script = 900, "addEventListener('pointerdown', ({x, y}) => (window.lastClick = {x, y}))"
	p = browser.Open(t, url+"/?game=tanks&room=den&bots=off", options)
	p.SignUp("ada")
	for _, name := range others {
		peers = append(peers, joinPeer(t, addr, &protocol.Join{Name: name, Room: "den"}))
	}
	p.Press("KeyO")
	p.WaitText("#room-people", others...)
	return p, peers
}

// wantQuestion says no to a question with Enter, and then asks it again and says yes.
func wantQuestion(p *browser.Page, button, text string, unchanged func()) {
	p.Click(button)
	p.WaitText("#question-text", text)
	p.Press("Enter")
	p.WaitGone("#question")
	unchanged()
	p.Click(button)
	p.Click("#question-yes")
}

func TestTheRoomsPageDoesOnlyWhatWasMeant(t *testing.T) {
	server := serve(t)
	p, peers := owning(t, server.URL(""), server.HTTP, "bob", "cy", "di")
	// The page's requests are answered in order, so this shows the outcome of all that it sent before.
	settled := func() {
		p.Choose("#room-option-map", browser.Eval[string](p, "document.querySelector('#room-option-map option:not(:checked)').value"))
		p.Click("#room-set")
		p.WaitGone("#room-set")
	}
	want := func(selector, text string) {
		t.Helper()
		settled()
		if got := p.Text(selector); got != text {
			t.Errorf("%s has %q, not %q", selector, got, text)
		}
	}

	doubleClick(p, "#room-lock", func() { p.WaitText("#room-lock", "Unlock") })
	doubleClick(p, "#room [data-key=bob] .kick", func() { p.WaitText("#room-people", "kept out") })
	waitFocus(p, "#room *")
	p.Press("Escape")
	p.WaitGone("#room")
	if p.Is("document.getElementById('menu').open") {
		t.Fatal("Escape opened the menu")
	}
	p.Press("KeyO")
	want("#room-lock, #room [data-key=bob] small", "Unlock\nkept out")

	// A dialog's close event comes at the next frame, which on a slow device is after the next choice.
	if !p.Is(`(async (dialog, list) => {
		await dialog.close();
		dialog.showModal();
		list.selectedIndex = list.selectedIndex ? 0 : 1;
		list.dispatchEvent(new Event('input'));
		await new Promise((done) => dialog.addEventListener('close', done, {once: true}));
		return document.getElementById('room-set').checkVisibility();
	})(document.getElementById('room'), document.getElementById('room-option-map'))`) {
		t.Fatal("a choice made just after the dialog was opened again is lost")
	}
	p.Click("#room-set")
	p.WaitGone("#room-set")

	kick := p.Centre("#room [data-key=di] .kick")
	p.MouseMove(kick)
	check(t, peers[1].SendLeave(&protocol.Leave{}))
	p.WaitVisible("#room [data-key=cy][inert]")
	if now := p.Centre("#room [data-key=di] .kick"); now != kick {
		t.Errorf("a button under the mouse moved from %v to %v", kick, now)
	}
	p.MouseMove(browser.Point{X: 1, Y: 1})
	p.WaitGone("#room [data-key=cy]")

	wantQuestion(p, "#room [data-key=di] .owner", "di", func() { want("#room [data-key=ada] small", "playing · owner") })
	p.WaitText("#room [data-key=di]", "owner")
}

func TestStartAndRestartUseTheOptionsShownAndClearingKeepsTheDownload(t *testing.T) {
	server, endRound := serveEndable(t)
	p, _ := owning(t, server.URL(""), server.HTTP, "bob")
	p.Choose("#room-option-mode", "teams")
	p.Click("#room-start")
	p.WaitVisible("#match[data-phase=playing]")
	p.WaitText("#where", "teams")

	p.Press("KeyO")
	p.Choose("#room-option-mode", "ctf")
	wantQuestion(p, "#room-start", "counts for nobody", func() { p.WaitVisible("#room-set") })
	p.WaitText("#where", "ctf")
	p.WaitVisible("#match[data-phase=playing]")

	endRound()
	p.Click("#banner-room")
	p.WaitText("#room-rounds", "After 1 round")
	wantQuestion(p, "#room-reset", "stay in the download", func() { p.WaitVisible("#room-totals table") })
	p.WaitText("#room-rounds", "No score yet")
	p.Is("((make) => (URL.createObjectURL = (file) => (file.text().then((text) => (window.saved = text)), make(file))))(URL.createObjectURL)")
	p.WaitUntil("the round to be stored", func() bool { return server.Count("SELECT count(*) FROM matches WHERE finished") > 0 })
	p.Click("#room-download")
	p.WaitFor("window.saved?.includes(',ctf,')")
}

func TestARedrawKeepsWhatThePlayerIsUsing(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/#/account"), desktop)
	p.WaitVisible("#account-guest")
	browser.Eval[bool](p, `import('./main.js').then(({byId, fill, keyed, make}) => {
		const panel = byId('account').appendChild(make('div', {id: 'panel'}));
		window.done = [];
		window.draw = (...names) => {
			const list = make('ul', {}, ...names.map((name) => keyed(name, make('li', {}, make('button', {id: name, onclick: () => done.push(name)}, name)))));
			list.style.cssText = 'height: 100px; overflow: auto';
			fill(panel, [make('p', {}, names.join()), make('input', {id: 'typed'}), list]);
		};
		return true;
	})`)
	p.Is("draw('a', 'b', 'c', 'd', 'e', 'f')")
	p.Fill("#typed", "hal")
	p.Is("document.querySelector('#panel ul').scrollTop = 40, draw('a', 'b', 'c', 'd', 'e', 'f', 'g')")
	p.Type("f")
	if got := browser.Eval[string](p, "typed.value + document.querySelector('#panel ul').scrollTop"); got != "half40" {
		t.Errorf("the text and the scroll position are %q", got)
	}
	p.Click("#b")
	p.Is("draw('c', 'a', 'd', 'b')")
	waitFocus(p, "#b")
	p.Is("draw('c', 'a')")
	waitFocus(p, "#panel *")

	// The row goes as the button is pressed, and the next takes its place.
	p.WaitFor("!document.body.classList.contains('settling')")
	at := p.Centre("#c")
	browser.Eval[bool](p, fmt.Sprintf(`Promise.resolve(draw('a')).then(() => (document.elementFromPoint(%[1]v, %[2]v)
		.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 1, clientX: %[1]v, clientY: %[2]v})), true))`, at.X, at.Y))
	p.Click("#a")
	if got := browser.Eval[string](p, "done.join()"); got != "b,a" {
		t.Errorf("the clicks went to %s", got)
	}
}

func TestKeysKeepTheirJobsAfterAControlIsUsed(t *testing.T) {
	server, endRound := serveEndable(t)
	p, _ := owning(t, server.URL(""), server.HTTP, "bob")
	p.Press("Escape")
	p.Click("#ready")
	p.WaitText("#ready", "Not ready")
	p.Say("/start")
	p.WaitVisible("#match[data-phase=playing]")
	p.WaitFor("document.getElementById('clock').textContent < '2:55'")
	endRound()

	p.Click("#banner-replay")
	p.WaitText("#replay-play", "Pause")
	p.Is("document.getElementById('replay-speed').focus()")
	p.Press("ArrowUp", "ArrowUp")
	waitState(p, "state.playback.speed === 1")
	p.Press("Space")
	p.WaitText("#replay-play", "Play")
	// A list's menu is outside the page, so only its press and its outcome are played.
	p.Is(`((list) => (list.dispatchEvent(new Event('pointerdown')), list.value = 2, list.dispatchEvent(new Event('change', {bubbles: true}))))(document.activeElement)`)
	waitFocus(p, "#match")
}

func TestANewConnectionLeavesAHalfTypedNameAlone(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL(alone), desktop)
	expectOutage(p)
	p.SignUp("ada")
	leave(p)
	p.Click("nav a[href='#/account']")
	p.WaitText("#devices", "this one")
	p.Fill("#new-name", "love")
	server.Stop()
	p.WaitVisible("#connection")
	server.Restart()
	p.WaitGone("#connection")
	p.Type("lace")
	p.Press("Enter")
	p.WaitText("#toast", "You are now lovelace")
}
