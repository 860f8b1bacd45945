package browser

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// patience is generous because the browser draws in software, on a busy machine.
const patience = 90 * time.Second

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](in interface{ tab() *Tab }, expression string) (value T) {
	p := in.tab()
	p.t.Helper()
	encoded := p.evaluate(expression)
	if len(encoded) == 0 || string(encoded) == "null" {
		if kind := reflect.TypeFor[T]().Kind(); kind != reflect.Interface && kind != reflect.Pointer && kind != reflect.Slice {
			p.t.Fatalf("%s has no value", expression)
		}
	} else if err := json.Unmarshal(encoded, &value); err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Is reports whether a JavaScript expression is truthy now. A promise is awaited, since it is always truthy itself.
func (p *Tab) Is(expression string) bool {
	p.t.Helper()
	return Eval[bool](p, "((value) => (value instanceof Promise ? value.then(Boolean) : Boolean(value)))("+expression+")")
}

// Text returns the text of all that the CSS selector matches, a line each.
func (p *Tab) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, textOf(selector))
}

// WaitUntil waits until done reports true. what names the condition in a failure.
func (p *Tab) WaitUntil(what string, done func() bool) {
	p.t.Helper()
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	deadline := time.After(patience)
	for !done() {
		select {
		case <-poll.C:
		case <-deadline:
			p.t.Fatalf("timed out waiting for %s; the page shows:\n%s", what, Eval[string](p, "document.body.innerText"))
		}
	}
}

// WaitFor waits until a JavaScript expression is truthy.
func (p *Tab) WaitFor(expression string) {
	p.t.Helper()
	p.WaitUntil(expression, func() bool { return p.Is(expression) })
}

// WaitText waits until what the selector matches is visible and has each of texts.
func (p *Tab) WaitText(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.WaitFor(fmt.Sprintf("%s && %s.includes(%s)", visible(selector), textOf(selector), quote(text)))
	}
}

// WaitVisible waits until the selector's first match is drawn.
func (p *Tab) WaitVisible(selector string) {
	p.t.Helper()
	p.WaitFor(visible(selector))
}

// WaitGone waits until the selector's first match is hidden, or there is none.
func (p *Tab) WaitGone(selector string) {
	p.t.Helper()
	p.WaitFor("!" + visible(selector))
}

func element(selector string) string {
	return "document.querySelector(" + quote(selector) + ")"
}

func visible(selector string) string {
	return element(selector) + "?.checkVisibility()"
}

func textOf(selector string) string {
	return "[...document.querySelectorAll(" + quote(selector) + `)].map((e) => e.textContent).join('\n')`
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
