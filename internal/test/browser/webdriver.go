package browser

import (
	"encoding/json"
	"strings"
	"testing"
)

// A command is one of the WebDriver standard, by its name in Firefox's
// Marionette and by its route over HTTP. The parameters are the same in both.
type command struct{ name, method, path string }

var (
	newSession     = command{"WebDriver:NewSession", "POST", ""}
	navigate       = command{"WebDriver:Navigate", "POST", "/url"}
	refresh        = command{"WebDriver:Refresh", "POST", "/refresh"}
	execute        = command{"WebDriver:ExecuteScript", "POST", "/execute/sync"}
	performActions = command{"WebDriver:PerformActions", "POST", "/actions"}
	takeScreenshot = command{"WebDriver:TakeScreenshot", "GET", "/screenshot"}
)

type object = map[string]any

// capabilities accepts the tests' own certificates.
func capabilities() object {
	limit := patience.Milliseconds()
	return object{"acceptInsecureCerts": true, "timeouts": object{"script": limit, "pageLoad": limit}}
}

// WebDriver has no console, so each document keeps its own errors once it has
// loaded. An earlier one stops the page, which no test can miss.
const keepErrors = `void ['error', 'unhandledrejection', 'securitypolicyviolation'].forEach((type) => addEventListener(type, (e) => {
	(window.testErrors ??= []).push(type + ': ' + (e.message ?? e.reason ?? e.violatedDirective) + ' ' + (e.filename ?? e.reason?.stack ?? ''));
}))`

// A webDriver is the driver of Firefox and of WebKit.
type webDriver struct {
	t    testing.TB
	send func(command, object) (json.RawMessage, error)
}

func (d webDriver) open(url string) *Tab {
	d.t.Helper()
	d.t.Cleanup(d.reportErrors)
	d.Go(url)
	return &Tab{d, d.t}
}

func (d webDriver) call(c command, params object) json.RawMessage {
	d.t.Helper()
	value, err := d.send(c, params)
	if err != nil {
		d.t.Fatalf("%s %v: %v", c.name, params, err)
	}
	return value
}

func (d webDriver) evaluate(expression string) []byte {
	d.t.Helper()
	return d.call(execute, object{"script": "return (" + expression + ");", "args": []any{}})
}

func (d webDriver) reportErrors() {
	d.t.Helper()
	if kept := string(d.evaluate("window.testErrors")); kept != "null" {
		d.t.Errorf("the page's errors: %s", kept)
	}
}

func (d webDriver) load(c command, params object) {
	d.t.Helper()
	d.reportErrors()
	d.call(c, params)
	d.evaluate(keepErrors)
}

func (d webDriver) Go(url string) {
	d.t.Helper()
	d.load(navigate, object{"url": url})
}

func (d webDriver) Reload() {
	d.t.Helper()
	d.load(refresh, object{})
}

func (d webDriver) Screenshot() (png []byte) {
	d.t.Helper()
	if err := json.Unmarshal(d.call(takeScreenshot, object{"full": false}), &png); err != nil {
		d.t.Fatal(err)
	}
	return png
}

func (d webDriver) act(device string, actions ...object) {
	d.t.Helper()
	d.call(performActions, object{"actions": []object{{"id": device, "type": device, "actions": actions}}})
}

func (d webDriver) clickAt(at Point) {
	d.t.Helper()
	d.act("pointer", object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y), "duration": 0},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (d webDriver) Type(text string) {
	d.t.Helper()
	var taps []object
	for _, letter := range strings.Split(text, "") {
		taps = append(taps, object{"type": "keyDown", "value": letter}, object{"type": "keyUp", "value": letter})
	}
	d.act("key", taps...)
}

func (d webDriver) KeyDown(code string) {
	d.t.Helper()
	d.act("key", object{"type": "keyDown", "value": keyValue(code)})
}

func (d webDriver) KeyUp(code string) {
	d.t.Helper()
	d.act("key", object{"type": "keyUp", "value": keyValue(code)})
}

var namedKeys = map[string]string{
	"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "Space": " ",
	"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}

// keyValue returns the character by which WebDriver knows a key.
func keyValue(code string) string {
	if value, ok := namedKeys[code]; ok {
		return value
	}
	return strings.ToLower(strings.TrimPrefix(code, "Key"))
}
