package ui

import (
	tea "charm.land/bubbletea/v2"
	"golang.org/x/time/rate"
)

// These keep a held key within the budget for reports.
const loadsPerSecond, loadBurst = 10, 5

// A Loader fetches a page's content while the page goes on taking keys. One fetch
// is in flight at a time, and only the answer to the latest request is kept.
type Loader[T any] struct {
	// Value and Err are the latest answer. An error is also shown as news.
	Value T
	Err   error

	loading bool
	next    func() (T, error)
	pace    *rate.Limiter
}

type loadedMsg[T any] struct {
	loader *Loader[T]
	value  T
	err    error
}

// Init is Load for a page's Init, where any earlier answer has been dropped.
func (l *Loader[T]) Init(fetch func() (T, error)) tea.Cmd {
	if l.pace == nil {
		l.pace = rate.NewLimiter(loadsPerSecond, loadBurst)
	}
	l.loading, l.next = true, nil
	return After(l.pace.Reserve().Delay(), func() tea.Msg {
		value, err := fetch()
		return loadedMsg[T]{l, value, err}
	})
}

// Load asks for new content. Fetch runs on another goroutine, and must not use the page.
func (l *Loader[T]) Load(fetch func() (T, error)) tea.Cmd {
	if l.loading {
		l.next = fetch
		return nil
	}
	return l.Init(fetch)
}

// Loading reports whether Value is out of date.
func (l *Loader[T]) Loading() bool { return l.loading }

// Update takes the loader's answers, and ignores other messages.
func (l *Loader[T]) Update(msg tea.Msg) tea.Cmd {
	loaded, ok := msg.(loadedMsg[T])
	switch {
	case !ok || loaded.loader != l:
		return nil
	case l.next != nil:
		return l.Init(l.next)
	}
	l.Value, l.Err, l.loading = loaded.value, loaded.err, false
	if loaded.err != nil {
		return Reply(loaded.err)
	}
	return nil
}
