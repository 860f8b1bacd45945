package browser

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// History returns the addresses in the tab's history, and the index of the present one.
func (p *Page) History() (addresses []string, index int) {
	p.t.Helper()
	history := p.history()
	for _, entry := range history.Entries {
		addresses = append(addresses, entry.URL)
	}
	return addresses, int(history.CurrentIndex)
}

// history waits out the moment between two documents, in which Chromium does not answer.
func (p *Page) history() (history page.GetNavigationHistoryResult) {
	p.t.Helper()
	p.WaitUntil("the history", func() bool {
		var err error
		history, err = chromedp.Call(p.ctx, page.GetNavigationHistory, cdp.Empty{})
		return err == nil
	})
	return history
}

// Traverse presses Back, with -1, or Forward, with 1, and waits until that entry's document has loaded.
// It is for a move that the page allows.
func (p *Page) Traverse(steps int) {
	p.t.Helper()
	history := p.history()
	target := history.CurrentIndex + int64(steps)
	Call(p, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[target].ID})
	p.WaitUntil("the entry to load", func() bool {
		if p.history().CurrentIndex != target {
			return false
		}
		loaded, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("document.readyState === 'complete'"))
		return err == nil && loaded
	})
}
