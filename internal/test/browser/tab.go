package browser

import (
	"fmt"
	"testing"
)

// A Tab is what a test can do in every engine.
type Tab struct {
	driver
	t testing.TB
}

// A driver is one engine's way of doing the least that a [Tab] needs.
type driver interface {
	// Go loads url, and Reload loads the page again.
	Go(url string)
	Reload()
	// Type enters text in the focused field.
	Type(text string)
	// KeyDown holds a key, and KeyUp releases it.
	KeyDown(code string)
	KeyUp(code string)
	// Screenshot returns the viewport as a PNG.
	Screenshot() []byte

	clickAt(Point)
	// evaluate returns the JSON of an expression's value, or nothing if it has none.
	evaluate(expression string) []byte
}

func (p *Tab) tab() *Tab { return p }

// Centre waits for an element, scrolls to it and returns its middle.
func (p *Tab) Centre(selector string) Point {
	p.t.Helper()
	p.WaitVisible(selector)
	return Eval[Point](p, `((e) => {
		e.scrollIntoView({block: 'nearest'});
		const box = e.getClientRects()[0]; // the middle of a link that wraps is not on it
		return {x: box.x + box.width / 2, y: box.y + box.height / 2};
	})(`+element(selector)+`)`)
}

// Click clicks the middle of an element, or taps it on a phone. Like a
// person, it first lets controls that have just moved settle.
func (p *Tab) Click(selector string) {
	p.t.Helper()
	p.WaitFor(visible(selector) + " && !document.body.classList.contains('settling')")
	p.clickAt(p.Centre(selector))
}

// Fill replaces the text of a field, and leaves it focused.
func (p *Tab) Fill(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.WaitFor(element(selector) + " === document.activeElement")
	p.Is("document.activeElement.select()")
	p.Type(text)
}

// Press taps keys in turn. A key is named by its KeyboardEvent.code, such as
// "KeyW", "Space" or "Enter", or by a character that needs Shift, such as "?".
func (p *Tab) Press(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		p.KeyDown(code)
		p.KeyUp(code)
	}
}

// SignUp does what a newcomer does on the front page: types a name in the
// field that has the focus, presses Enter, and waits for the match.
func (p *Tab) SignUp(name string) {
	p.t.Helper()
	p.WaitFor("document.activeElement?.id === 'name'")
	p.Type(name)
	p.Press("Enter")
	p.WaitVisible("#match[data-phase]")
}

// Say sends a line of chat from a match.
func (p *Tab) Say(line string) {
	p.t.Helper()
	p.Press("Enter")
	p.WaitFor("document.activeElement?.id === 'chat-text'")
	p.Type(line)
	p.Press("Enter")
}

// Choose waits until a list has a value, and picks it. The list's menu is outside the page.
func (p *Tab) Choose(selector, value string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf(`((list) => {
		list.value = %[1]q;
		return list.value === %[1]q && list.dispatchEvent(new Event('input', {bubbles: true}));
	})(document.querySelector(%[2]q))`, value, selector))
}
