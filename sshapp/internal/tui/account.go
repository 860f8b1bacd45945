package tui

import (
	"fmt"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/store"
)

// account shows who the player is, and the keys and browsers that sign in as them.
type account struct {
	*session
	menu
	devices []store.Device
	current int64
	code    string
}

func (s *session) openAccount() {
	a := &account{session: s}
	s.open(a)
	a.load()
}

func (a *account) load() {
	if a.member.Person().Guest() {
		return
	}
	var devices []store.Device
	var current int64
	err := a.unlocked(func() (err error) {
		devices, current, err = a.visit.Devices(a.ctx)
		return err
	})
	if !a.refused(err) {
		a.devices, a.current = devices, current
	}
}

func (a *account) items() (items []item) {
	const nameRule = "A name is 2 to 16 cells wide, in any script."
	person := a.member.Person()
	if a.visit.CanRegister() {
		items = append(items, item{label: "Choose a name", choose: func() {
			a.ask("Choose a name", nameRule, "", func(name string) error {
				defer a.load()
				return a.register(name)
			})
		}})
	}
	if !person.Guest() {
		items = append(items,
			item{label: "Rename", choose: func() { a.ask("Rename", nameRule, person.Name, a.rename) }},
			item{label: "Make a link code, for another key or a browser", choose: a.makeCode})
	}
	items = append(items, item{label: "Enter a link code", choose: a.askForLinkCode})
	for _, device := range a.devices {
		label := canvas.Columns{7, 15, 20, 10, 8}.Row(
			pick(device.Kind == store.Key, "key", "browser"), device.Label, device.Fingerprint,
			device.Added.UTC().Format(time.DateOnly), pick(device.ID == a.current, "this one", ""))
		items = append(items, item{label: "Remove " + label, choose: func() { a.confirmRemoval(device) }})
	}
	return items
}

func (s *session) register(name string) error {
	defer s.loadSettings()
	return s.unlocked(func() error { return s.visit.Register(s.ctx, name, false) })
}

func (a *account) rename(name string) error {
	return a.unlocked(func() error { return a.visit.Rename(a.ctx, name) })
}

func (a *account) makeCode() {
	code, err := a.visit.NewLinkCode()
	if !a.refused(err) {
		a.code = code
	}
}

func (s *session) askForLinkCode() {
	text := "Make a link code under Account, where you are signed in, and type it here. " +
		pick(s.visit.Arrival().Key == "", "It signs this visit in.", "This key then belongs to that account.")
	s.ask("Enter a link code", text, "", func(code string) error {
		if err := s.unlocked(func() error { return s.visit.Link(s.ctx, code) }); err != nil {
			return err
		}
		s.loadSettings()
		s.back()
		s.news = canvas.Good.Span("You are signed in as " + s.member.Person().Name + ".")
		return nil
	})
}

func (a *account) confirmRemoval(device store.Device) {
	text := fmt.Sprintf("%s %s will no longer sign in to this account.", device.Label, device.Fingerprint)
	a.offer("Remove a device", text, item{label: "Remove it", choose: func() {
		if !a.refused(a.unlocked(func() error { return a.visit.Unlink(a.ctx, device.ID) })) {
			a.load()
		}
	}})
}

func (a *account) update(key string, _ tea.Msg) {
	if key == "esc" {
		a.back()
	}
	a.press(key, a.items())
}

func (a *account) draw(c canvas.Canvas, area image.Rectangle) {
	body := a.frame(c, area, "Account", canvas.Hints("↑↓", "move", "Enter", "choose", "Esc", "back"))
	person, key := a.member.Person(), a.visit.Arrival().Key
	lines := []string{
		canvas.Dim.Text("  Name        ") + canvas.Warm.Strong(person.Name),
		canvas.Dim.Text("  Key in use  ") + pick(key == "", "none", key),
	}
	if a.code != "" {
		lines = append(lines, canvas.Dim.Text("  Link code   ")+canvas.Good.Strong(a.code)+
			canvas.Dim.Text(fmt.Sprintf("  works once, within %.0f minutes", accounts.LinkCodeLife.Minutes())))
	}
	if person.Guest() {
		lines = append(lines, "", canvas.Plain.Style().PaddingLeft(2).Width(bodyWidth).Render("You are a guest. "+a.guestAdvice()))
	}
	head := canvas.Lines(append(lines, "")...)
	c.Styled(body, canvas.Lines(head, a.render(a.items(), bodyWidth-3, body.Dy()-canvas.Measure(head).Y)))
}
