package people

import (
	"testing"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestMessagesWaitAndTheLobbyIsKeptOnEveryNode(t *testing.T) {
	w := start(t)
	w.home.Player("bob").Close()
	ada, cy := w.east.Player("ada"), w.west.Player("cy")
	w.lists(w.east, "ada", "cy")
	site.Must(t, w.west.People.SaveSetting(cy.Presence, accounts.SettingPresence, accounts.Offline))
	w.lists(w.east, "ada")
	for _, name := range []string{"bob", "cy"} {
		site.Must(t, w.east.Say(ada, "/msg "+name+" rematch?"))
		w.hears(ada, name+" is away.")
	}
	w.hears(cy, "rematch?")
	site.Must(t, w.east.Say(ada, "anyone?"))
	w.until("the home to store the line", func() bool { return w.home.Count(`SELECT count(*) FROM lobby_chat`) == 1 })
	site.Want(t, "messages that wait", w.home.Count(`SELECT count(*) FROM inbox`), 1)

	for _, n := range []*node{w.east, w.west, w.home} {
		n.stop()
	}
	east := w.add("east")
	w.add("home")
	w.until("an edge that started first to have the chat", func() bool { return len(east.Hub.LobbyChat()) == 1 })
	site.Want(t, "in the lobby", site.Heard(east.Arrive(site.Keyless()), "anyone?"), true)
	bob := east.Player("bob")
	bob.Arrive()
	site.Want(t, "delivered", site.Heard(bob, "rematch?"), true)
}
