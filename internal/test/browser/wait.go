package browser

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is generous because Chromium draws in software, on a busy machine.
const patience = 90 * time.Second

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Is reports whether a JavaScript expression is truthy now.
func (p *Page) Is(expression string) bool {
	p.t.Helper()
	return Eval[bool](p, "Boolean("+expression+")")
}

// Text returns the text of all that the CSS selector matches, a line each.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, textOf(selector))
}

// WaitUntil waits until done reports true. what names the condition in a failure.
func (p *Page) WaitUntil(what string, done func() bool) {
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
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.WaitUntil(expression, func() bool { return p.Is(expression) })
}

// WaitText waits until what the selector matches is visible and has each of texts.
func (p *Page) WaitText(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.WaitFor(fmt.Sprintf("%s && %s.includes(%s)", visible(selector), textOf(selector), quote(text)))
	}
}

// WaitVisible waits until the selector's first match is drawn.
func (p *Page) WaitVisible(selector string) {
	p.t.Helper()
	p.WaitFor(visible(selector))
}

// WaitGone waits until the selector's first match is hidden, or there is none.
func (p *Page) WaitGone(selector string) {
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
