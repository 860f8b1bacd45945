package pages

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

// account shows who the player is, and the keys and browsers that sign in as them.
type account struct {
	env     *Env
	menu    ui.Menu
	devices ui.Loader[request.Devices]
	seen    accountState
}

// accountState is what other connections, or time, may change while the page is open.
type accountState struct {
	changes  int64
	linkCode string
}

// accountSample is the state at a refresh, which asks for the next.
type accountSample accountState

func newAccount(env *Env) tea.Model {
	a := &account{env: env}
	a.menu.Items = a.items
	return a
}

func (e *Env) devices() (request.Devices, error) {
	if e.Visit.Person().Guest() {
		return request.Devices{}, nil
	}
	return request.ListDevices.Ask(e.Ctx, e.Visit, nil)
}

func (e *Env) accountState() accountState {
	code, waiting := e.Visit.LinkCode()
	return accountState{e.Visit.Changes.Load(), ui.If(waiting, code.Text, "")}
}

// changeAccount shows the outcome of some work at once.
func (e *Env) changeAccount(work func() error) tea.Cmd {
	return ui.Try(work, func() tea.Msg { return e.accountState() })
}

func (e *Env) watchAccount() tea.Cmd {
	return ui.After(refreshInterval, func() tea.Msg { return accountSample(e.accountState()) })
}

func (e *Env) confirmRemoval(device store.Device) tea.Cmd {
	remove := func() tea.Msg {
		left, err := request.Unlink.Ask(e.Ctx, e.Visit, device.ID)
		switch {
		case err != nil:
			return err
		case left.NewRecoveryCode == "":
			return e.accountState()
		}
		return e.OfferCommand("Your new recovery code", "The old one no longer works. Keep this one somewhere safe: "+
			"it is not shown again. Entered wherever a link code goes, it gets you, or anyone who has it, this account.", left.NewRecoveryCode)()
	}
	text := fmt.Sprintf("%s %s will no longer sign in to this account.", device.Label, device.Fingerprint)
	if device.Recovers && device.ID != e.Visit.Device() && e.Visit.Device() != 0 {
		text += " It knows your recovery code, so you will get a new one."
	}
	return e.Confirm("Remove a device", text, ui.Does("Remove it", remove))
}

func (a *account) items() []ui.Item {
	e := a.env
	items := []ui.Item{e.naming(), {Label: "Enter a link code", Choose: e.askForLinkCode}}
	if e.Visit.Person().Guest() {
		return items
	}
	makeCode := e.changeAccount(func() error { return request.NewLinkCode.Do(e.Ctx, e.Visit, nil) })
	items = slices.Insert(items, 1, ui.Does("Make a link code"+ui.If(e.Narrow(), "", ", for another key or a browser"), makeCode))
	items = append(items, ui.Item{Label: "Download or delete your data", Choose: e.offerData})
	for _, device := range a.devices.Value.All {
		label := canvas.Columns{7, 15, 20, 10, 8}.Row(
			ui.If(device.Kind == store.Key, "key", "browser"), device.Label, device.Fingerprint,
			device.Added.UTC().Format(time.DateOnly), ui.If(device.ID == a.devices.Value.Current, "this one", ""))
		if e.Narrow() {
			label = canvas.Columns{11, 14}.Row(device.Label, ui.If(device.ID == a.devices.Value.Current, "this one", device.Fingerprint))
		}
		items = append(items, ui.Item{Label: "Remove " + label, Choose: func() tea.Cmd { return e.confirmRemoval(device) }})
	}
	return items
}

func (a *account) Init() tea.Cmd {
	a.seen = a.env.accountState()
	return tea.Batch(a.devices.Init(a.env.devices), a.env.watchAccount())
}

func (a *account) follow(now accountState) tea.Cmd {
	before := a.seen
	a.seen = now
	if now.changes == before.changes {
		return nil
	}
	return a.devices.Load(a.env.devices)
}

func (a *account) Waits(k ui.Key) bool { return a.devices.Loading() && !ui.Pressed(k, ui.Back) }

func (a *account) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case accountState:
		return a, a.follow(msg)
	case accountSample:
		return a, tea.Batch(a.follow(accountState(msg)), a.env.watchAccount())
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
	if a.seen.linkCode != "" {
		lines = append(lines, canvas.Dim.Text("  Link code   ")+canvas.Good.Strong(a.seen.linkCode)+
			canvas.Dim.Text(fmt.Sprintf("  works once, within %.0f minutes", accounts.LinkCodeLife.Minutes())))
	}
	if e.Visit.Person().Guest() {
		lines = append(lines, "", canvas.Indent(2, canvas.Plain.Wrap("You are a guest. "+e.guestAdvice(), e.BodyWidth()-2)))
	}
	head := canvas.Squeeze(e.Fold(canvas.Lines(append(lines, "")...)), e.Rows()-4)
	return e.Sheet("Account", canvas.Lines(head, a.menu.View(e.BodyWidth()-3, e.Rows()-canvas.Height(head))), ui.Move, ui.Choose, ui.Back)
}
