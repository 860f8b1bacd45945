package ui

import (
	"reflect"
	"runtime/debug"

	tea "charm.land/bubbletea/v2"
)

// An Answer is a command's message on its way back to [Stack.Update].
type Answer struct {
	Msg tea.Msg

	showing int
	awaited bool
	rest    []tea.Cmd // of a sequence
}

// A Panic is the message of a command that panicked.
type Panic struct {
	Value any
	Stack []byte
}

// Run makes a command the top page's own. The program must run what it returns.
func (s *Stack) Run(cmd tea.Cmd) tea.Cmd { return s.start(cmd, true) }

func (s *Stack) start(cmd tea.Cmd, awaited bool) tea.Cmd {
	if cmd == nil {
		return nil
	}
	if awaited {
		s.awaited++
	}
	answer := Answer{showing: s.showing, awaited: awaited}
	return func() tea.Msg {
		if !awaited || s.pace.Wait(s.ctx) == nil {
			answer.await(cmd)
		}
		return answer
	}
}

// sequenceType is what [tea.Sequence] answers with. Bubble Tea does not export it.
var sequenceType = reflect.TypeOf(tea.Sequence(tea.Quit, tea.Quit)())

func (a *Answer) await(cmd tea.Cmd) {
	defer func() {
		if value := recover(); value != nil {
			a.Msg = Panic{value, debug.Stack()}
		}
	}()
	for a.Msg = cmd(); reflect.TypeOf(a.Msg) == sequenceType; {
		steps := reflect.ValueOf(a.Msg).Convert(reflect.TypeFor[[]tea.Cmd]()).Interface().([]tea.Cmd)
		a.rest = append(steps[1:], a.rest...)
		a.Msg = steps[0]()
	}
}
