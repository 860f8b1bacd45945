package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

const (
	nameRule = "A name is 2 to 16 cells wide, in any script."
	// keygen needs no answers but Enter, and ssh finds its key unasked.
	keygen = "quit, and then run ssh-keygen, press Enter at each question, and connect again."
)

func (e *Env) register(name string) error { return e.Visit.Register(e.Ctx, name, false) }

// naming returns the item with which the player gets a name, or another one.
func (e *Env) naming() ui.Item {
	question := ui.Question{Title: "Choose a name", Text: nameRule, Answer: e.register}
	switch person := e.Visit.Person(); {
	case !person.Guest():
		question.Title, question.Proposal = "Rename", person.Name
		question.Answer = func(name string) error { return request.Rename.Do(e.Ctx, e.Visit, name) }
	case !e.Visit.CanRegister():
		question.Text += " You came with no SSH key, so it lasts for this visit, after the mark guest-. To keep it, " + keygen
		question.Answer = func(name string) error { return request.NameGuest.Do(e.Ctx, e.Visit, name) }
	}
	return ui.Item{Label: question.Title, Help: "What others see you as.", Choose: func() tea.Cmd { return e.Ask(question) }}
}

func (e *Env) guestAdvice() string {
	if e.Visit.CanRegister() {
		return "To keep your stats, choose a name, or enter a link code under Account."
	}
	return "To keep a name and stats, " + keygen
}
