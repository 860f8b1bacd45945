package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// Type enters text in the focused field.
func (p *Page) Type(text string) {
	p.t.Helper()
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// Fill replaces the text of a field, and leaves it focused.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.WaitFor(element(selector) + " === document.activeElement")
	p.Is("document.activeElement.select()")
	p.Type(text)
}

// Press taps keys in turn. A key is named by its KeyboardEvent.code, such as
// "KeyW", "Space" or "Enter", or by a character that needs Shift, such as "?".
func (p *Page) Press(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		p.KeyDown(code)
		p.KeyUp(code)
	}
}

// KeyDown holds a key.
func (p *Page) KeyDown(code string) {
	p.t.Helper()
	p.key(input.DispatchKeyEventTypeKeyDown, code)
}

// KeyUp releases a key.
func (p *Page) KeyUp(code string) {
	p.t.Helper()
	p.key(input.DispatchKeyEventTypeKeyUp, code)
}

func (p *Page) key(kind input.DispatchKeyEventType, code string) {
	p.t.Helper()
	for _, key := range kb.Keys {
		if (key.Code == code && !key.Shift) || (key.Key == code && key.Shift) {
			Call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{
				Type: kind, Code: key.Code, Key: key.Key, Text: key.Text, WindowsVirtualKeyCode: key.Windows,
			})
			return
		}
	}
	p.t.Fatalf("no key has the code %q", code)
}

// SignUp does what a newcomer does on the front page: types a name in the
// field that has the focus, presses Enter, and waits for the match.
func (p *Page) SignUp(name string) {
	p.t.Helper()
	p.WaitFor("document.activeElement?.id === 'name'")
	p.Type(name)
	p.Press("Enter")
	p.WaitVisible("#match[data-phase]")
}

// Say sends a line of chat from a match.
func (p *Page) Say(line string) {
	p.t.Helper()
	p.Press("Enter")
	p.WaitFor("document.activeElement?.id === 'chat-text'")
	p.Type(line)
	p.Press("Enter")
}
