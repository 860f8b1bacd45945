package tui

import (
	"image"
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// A typedMsg says that input is waiting.
type typedMsg struct{}

// Init implements [tea.Model].
func (s *session) Init() tea.Cmd { return nil }

// View implements [tea.Model]. The program would ask after every message, so the
// writer asks the top page instead, when a drawing is due.
func (s *session) View() tea.View { return tea.View{} }

// Update implements [tea.Model].
func (s *session) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	model = s // also after a panic
	defer s.containPanic()
	s.mu.Lock()
	defer s.mu.Unlock()
	switch msg := msg.(type) {
	case ui.Answer:
		cmd = s.answer(msg)
	case typedMsg:
	default:
		return s, nil
	}
	return s, tea.Batch(cmd, s.takeTyped())
}

// run hands the program a command that did not come from Update.
func (s *session) run(cmd tea.Cmd) {
	if cmd != nil {
		go s.program.Send(tea.BatchMsg{cmd})
	}
}

func (s *session) answer(answer ui.Answer) tea.Cmd {
	if saved := s.env.Visit.Settings(); !maps.Equal(saved, s.env.Saved) {
		s.useSettings(saved)
	}
	cmd := s.stack.Update(answer)
	s.poll() // the next key is meant for wherever this command led
	switch msg := answer.Msg.(type) {
	case ui.Panic:
		s.fail(msg)
	case tea.QuitMsg:
		s.quit()
	}
	s.changed()
	return cmd
}

// takeTyped hands out input until some of it has to wait for an answer.
func (s *session) takeTyped() (cmd tea.Cmd) {
	defer s.taken.Signal()
	changed := false
	for ; len(s.typed) > 0 && !s.ended && !s.stack.Busy(); s.typed = s.typed[1:] {
		msg := s.typed[0]
		if s.steer(msg) {
			continue
		}
		if tap, ok := msg.(tea.MouseMsg); ok {
			s.typed = slices.Insert(s.typed, 1, s.tap(tap)...)
			continue
		}
		if press, ok := msg.(tea.KeyPressMsg); ok {
			msg = s.standIn(ui.NewKey(press, s.env.Layout))
		}
		if ui.Pressed(msg, ui.Act, ui.Dismiss) {
			cmd, changed = s.stack.Run(ui.If(ui.Pressed(msg, ui.Act), s.act, s.dismiss)()), true
			continue
		}
		if s.stack.Waits(msg) {
			break
		}
		s.env.News = canvas.Span{}
		cmd, changed = s.stack.Update(msg), true // any command ends the loop
	}
	if changed {
		s.hurryChat()
		s.changed()
	}
	if len(s.typed) == 0 {
		s.typed = nil
	}
	return cmd
}

func (s *session) changed() {
	s.dirty = true
	s.member.Nudge()
}

func (s *session) useSize(size Size) {
	s.size, s.env.Width, s.env.Height = size, size.Width, size.Height
	s.env.Phone = s.env.Saved.OnPhone(canvas.Small(image.Pt(size.Width, size.Height)))
}

// useSettings updates what follows from the visit's settings.
func (s *session) useSettings(saved prefs.Saved) {
	s.env.Saved, s.env.Layout, s.env.Look = saved, saved.Layout(), saved.Look(s.guess)
	s.env.Log.Look, s.sprites.choice = s.env.Look, saved.Value(prefs.Arena)
	s.useSize(s.size)
	s.display.LinkPrefix = ui.If(saved.MarksLinks(s.term), s.env.Visit.Arcade.Address.Page(s.env.Visit.Arrival()), "")
	if s.match != nil {
		s.match.releaseKeys()
		s.pilot.Rebind(saved.Controls(s.match.info.Game))
	}
}
