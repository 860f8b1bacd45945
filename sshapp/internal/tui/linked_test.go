package tui

import (
	"regexp"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
)

func TestRemovingTheDeviceThatKnowsTheRecoveryCodeShowsANewOne(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, laptop := w.menu("ada"), w.admit("SHA256:laptop")
		code, err := request.NewLinkCode.Ask(w.Context(), ada.visit, nil)
		w.must(err)
		w.must(laptop.Link(w.Context(), code.Code, false))
		w.must(request.NewRecoveryCode.Do(w.Context(), laptop, nil))

		ada.choose("Account")
		ada.choose("Remove key     ssh-ed25519     SHA256:laptop")
		ada.sees("recovery code")
		ada.choose("Remove it")
		ada.sees("Your new recovery code")
		w.must(w.admit("SHA256:new").Link(w.Context(), regexp.MustCompile(`(\w{4}-){4}\w{4}`).FindString(ada.screen()), false))
		ada.press(esc)
		ada.sees("SHA256:new")
		ada.lacks("SHA256:laptop")
	})
}

func TestASettingFromAnotherTerminalShowsAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Settings")
		before := ada.screen()
		setting := prefs.All[0]
		w.must(request.SaveSetting.Do(w.Context(), w.admit(ada.visit.Arrival().Key), &protocol.SaveSetting{Name: setting.Name, Value: setting.Values[1]}))
		w.pass(time.Second)
		if !regexp.MustCompile(setting.Label+`\W+`+setting.Values[1]).MatchString(ada.screen()) || ada.screen() == before {
			w.Errorf("the page is:\n%s", ada.screen())
		}
	})
}
