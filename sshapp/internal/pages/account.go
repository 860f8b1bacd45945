package pages

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

// account shows who the player is, and the keys and browsers that sign in as them.
type account struct {
	env     *Env
	menu    ui.Menu
	devices ui.Loader[deviceList]
	code    linkCode
}

type deviceList struct {
	all     []store.Device
	current int64
}

type (
	linkCode      string
	deviceRemoved struct{}
)

func newAccount(env *Env) tea.Model {
	a := &account{env: env}
	a.menu.Items = a.items
	return a
}

func (e *Env) devices() (list deviceList, err error) {
	if !e.Visit.Person().Guest() {
		list.all, list.current, err = e.Visit.Devices(e.Ctx)
	}
	return list, err
}

func (e *Env) register(name string) error { return e.Visit.Register(e.Ctx, name, false) }

func (e *Env) rename(name string) error { return e.Visit.Rename(e.Ctx, name) }

func (e *Env) makeLinkCode() tea.Msg {
	code, err := e.Visit.NewLinkCode()
	if err != nil {
		return err
	}
	return linkCode(code)
}

// askForLinkCode ends at the title.
func (e *Env) askForLinkCode() tea.Cmd {
	return e.Ask(ui.Question{
		Title: "Enter a link code",
		Text: "Make a link code under Account, where you are signed in, and type it here. " +
			ui.If(e.Visit.Arrival().Key == "", "It signs this visit in.", "This key then belongs to that account."),
		Answer: func(code string) error { return e.Visit.Link(e.Ctx, code) },
		Then: ui.Close(func() tea.Msg {
			return ui.News(canvas.Good.Span("You are signed in as " + e.Visit.Person().Name + "."))
		}),
	})
}

func (e *Env) confirmRemoval(device store.Device) tea.Cmd {
	remove := ui.Try(func() error { return e.Visit.Unlink(e.Ctx, device.ID) }, ui.Reply(deviceRemoved{}))
	text := fmt.Sprintf("%s %s will no longer sign in to this account.", device.Label, device.Fingerprint)
	return e.Offer("Remove a device", text, ui.Does("Remove it", remove))
}

func (e *Env) guestAdvice() string {
	if e.Visit.CanRegister() {
		return "To keep a name and stats, choose a name or enter a link code under Account."
	}
	return "To keep a name and stats, make a key with ssh-keygen and come back, or enter a link code from the browser under Account."
}

func (a *account) items() (items []ui.Item) {
	e, person := a.env, a.env.Visit.Person()
	asksForName := func(title, proposal string, answer func(string) error) ui.Item {
		return ui.Item{Label: title, Choose: func() tea.Cmd {
			return e.Ask(ui.Question{Title: title, Text: "A name is 2 to 16 cells wide, in any script.", Proposal: proposal, Answer: answer})
		}}
	}
	if e.Visit.CanRegister() {
		items = append(items, asksForName("Choose a name", "", e.register))
	}
	if !person.Guest() {
		items = append(items, asksForName("Rename", person.Name, e.rename), ui.Does("Make a link code, for another key or a browser", e.makeLinkCode))
	}
	items = append(items, ui.Item{Label: "Enter a link code", Choose: e.askForLinkCode})
	for _, device := range a.devices.Value.all {
		label := canvas.Columns{7, 15, 20, 10, 8}.Row(
			ui.If(device.Kind == store.Key, "key", "browser"), device.Label, device.Fingerprint,
			device.Added.UTC().Format(time.DateOnly), ui.If(device.ID == a.devices.Value.current, "this one", ""))
		items = append(items, ui.Item{Label: "Remove " + label, Choose: func() tea.Cmd { return e.confirmRemoval(device) }})
	}
	return items
}

func (a *account) Init() tea.Cmd { return a.devices.Init(a.env.devices) }

func (a *account) Waits(k ui.Key) bool { return a.devices.Loading() && !ui.Pressed(k, ui.Back) }

func (a *account) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case linkCode:
		a.code = msg
	case deviceRemoved:
		return a, a.devices.Load(a.env.devices)
	case ui.Key:
		if ui.Pressed(msg, ui.Back) {
			return a, ui.Close(nil)
		}
		return a, a.menu.Update(msg)
	}
	return a, a.devices.Update(msg)
}

func (a *account) View() tea.View {
	e, key := a.env, a.env.Visit.Arrival().Key
	lines := []string{
		canvas.Dim.Text("  Name        ") + canvas.Warm.Strong(e.Player),
		canvas.Dim.Text("  Key in use  ") + ui.If(key == "", "none", key),
	}
	if a.code != "" {
		lines = append(lines, canvas.Dim.Text("  Link code   ")+canvas.Good.Strong(string(a.code))+
			canvas.Dim.Text(fmt.Sprintf("  works once, within %.0f minutes", accounts.LinkCodeLife.Minutes())))
	}
	if e.Visit.Person().Guest() {
		lines = append(lines, "", canvas.Indent(2, canvas.Plain.Wrap("You are a guest. "+e.guestAdvice(), ui.BodyWidth-2)))
	}
	head := canvas.Lines(append(lines, "")...)
	return e.Sheet("Account", canvas.Lines(head, a.menu.View(ui.BodyWidth-3, e.Rows()-canvas.Height(head))), ui.Move, ui.Choose, ui.Back)
}
