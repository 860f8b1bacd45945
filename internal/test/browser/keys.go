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
