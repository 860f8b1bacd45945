package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

// A headless browser shows no notifications, and always has the focus.
const keepNotifications = `{
	document.hasFocus = () => false;
	globalThis.Notification = class {
		static asked = false;
		static shown = [];
		static requestPermission = () => (Notification.asked = true);
		constructor(text) { Notification.shown.push(text); }
	};
}`

func TestOnlyAPlayerWhoAsksGetsSystemNotifications(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=snakes&room=den&bots=off&seats=1&seconds=600"), browser.Options{NoWebGL: true, Script: keepNotifications})
	p.SignUp("ada")
	challenge := func(name string) {
		rival := joinPeer(t, server.HTTP, &protocol.Join{Name: name, Game: "snakes", Room: name})
		check(t, rival.SendSay(&protocol.Say{Text: "/challenge ada"}))
		p.WaitFor("document.title.includes('" + name + " challenges you')")
	}
	challenge("grace")
	if p.Is("Notification.asked || Notification.shown.length > 0") {
		t.Error("the page used notifications unasked")
	}

	p.Press("Escape")
	p.Click("#menu-settings")
	p.Click("#settings [name=alerts][value=system]")
	p.WaitFor("Notification.asked")
	challenge("alan")
	p.WaitFor("Notification.shown.length === 1 && Notification.shown[0].startsWith('alan challenges you')")
}
