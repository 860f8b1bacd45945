package ui

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
)

// A page notes its messages, and hands them to a loader.
type page struct {
	heard  []tea.Msg
	shown  int
	loader Loader[string]
}

func (p *page) Init() tea.Cmd {
	p.shown++
	return nil
}

func (p *page) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	p.heard = append(p.heard, msg)
	return p, p.loader.Update(msg)
}

func (p *page) View() tea.View { return tea.View{} }

// A program runs a stack's commands, and takes their answers when a test says.
type program struct {
	*Stack
	first   *page
	answers chan tea.Msg
}

func inProgram(t *testing.T, test func(*testing.T, *program)) {
	synctest.Test(t, func(t *testing.T) {
		p := &program{Stack: NewStack(t.Context(), new(Window)), first: new(page), answers: make(chan tea.Msg, 1000)}
		p.Open(p.first)
		test(t, p)
	})
}

func (p *program) launch(cmd tea.Cmd) {
	if cmd != nil {
		go func() { p.answers <- cmd() }()
	}
}

// ask runs a command of the top page, and all that follows without waiting.
func (p *program) ask(cmd tea.Cmd) {
	p.launch(p.Run(cmd))
	for synctest.Wait(); len(p.answers) > 0; synctest.Wait() {
		msg := <-p.answers
		batch, ok := msg.(tea.BatchMsg)
		if !ok {
			batch = tea.BatchMsg{p.Update(msg)}
		}
		for _, cmd := range batch {
			p.launch(cmd)
		}
	}
}

func TestAnAnswerReachesOnlyThePageThatAsked(t *testing.T) {
	inProgram(t, func(t *testing.T, p *program) {
		slow, second := make(chan tea.Msg), new(page)
		p.ask(Background(func() tea.Msg { return <-slow }))
		p.ask(Background(func() tea.Msg { return <-slow }))
		p.ask(Open(second))
		slow <- "for a covered page"
		p.ask(Close(Reply("for the page beneath")))
		slow <- errors.New("from before it was covered")
		p.ask(nil)
		if !slices.Equal(p.first.heard, []tea.Msg{"for the page beneath"}) || second.heard != nil || p.window.News.Text != "" {
			t.Errorf("heard %v and %v, with the news %q", p.first.heard, second.heard, p.window.News.Text)
		}
		if p.first.shown != 2 || p.Busy() {
			t.Errorf("Init ran %d times; busy is %v", p.first.shown, p.Busy())
		}
	})
}

func TestKeysWaitForEveryPartOfABatchOrASequence(t *testing.T) {
	inProgram(t, func(t *testing.T, p *program) {
		slow := make(chan tea.Msg)
		p.ask(tea.Batch(Reply(errors.New("refused")), tea.Sequence(tea.Sequence(Reply(1), func() tea.Msg { return <-slow }), Reply(3))))
		if !p.Busy() || p.window.News.Text != "refused" {
			t.Errorf("busy is %v, with the news %q", p.Busy(), p.window.News.Text)
		}
		slow <- 2
		p.ask(nil)
		if p.Busy() || !slices.Equal(p.first.heard, []tea.Msg{1, 2, 3}) {
			t.Errorf("busy is %v, after %v", p.Busy(), p.first.heard)
		}
	})
}

func TestALoaderHasOneFetchInFlightAndKeepsOnlyTheLatest(t *testing.T) {
	inProgram(t, func(t *testing.T, p *program) {
		loader, database := &p.first.loader, make(chan struct{})
		var fetched []int
		for i := range 1000 {
			p.ask(loader.Load(func() (string, error) {
				fetched = append(fetched, i)
				<-database
				return fmt.Sprint("filter ", i), nil
			}))
		}
		database <- struct{}{}
		p.ask(nil)
		if loader.Value != "" || !loader.Loading() || p.Busy() {
			t.Errorf("has %q; loading is %v and busy %v", loader.Value, loader.Loading(), p.Busy())
		}
		database <- struct{}{}
		p.ask(nil)
		if loader.Value != "filter 999" || loader.Loading() || !slices.Equal(fetched, []int{0, 999}) {
			t.Errorf("has %q, after the fetches %v", loader.Value, fetched)
		}
		p.ask(loader.Load(func() (string, error) { return "", errors.New("locked") }))
		if loader.Value != "" || p.window.News.Text != "locked" {
			t.Errorf("has %q, with the news %q", loader.Value, p.window.News.Text)
		}
	})
}

func TestAFloodOfCommandsIsPaced(t *testing.T) {
	inProgram(t, func(t *testing.T, p *program) {
		began := time.Now()
		for range commandBurst + 2*commandsPerSecond {
			p.Update(p.Run(Reply(nil))())
		}
		if took := time.Since(began).Round(time.Millisecond); took != 2*time.Second {
			t.Errorf("took %v of the fake clock", took)
		}
	})
}
