package people

import (
	"testing"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func TestAnAccountIsOneOnEveryEdge(t *testing.T) {
	w := start(t)
	first, second, bob := w.east.Player("ann"), w.west.Player("ann"), w.home.Player("bob")
	site.Must(t, request.SaveSetting.Do(t.Context(), first, &protocol.SaveSetting{Name: "color", Value: "red"}))
	w.until("the setting", func() bool { return second.Settings()["color"] == "red" })
	site.Must(t, w.west.Say(second, "/ignore bob"))
	w.until("the ignoring", func() bool { return first.Record().Ignores(w.id(bob)) })

	// One who is ignored as a guest stays so with an account.
	pest := w.home.Arrive(site.ByKey("pest"))
	w.until("the guest", func() bool { return w.east.People.IsOnline(w.id(pest)) })
	site.Must(t, w.east.Say(first, "/ignore "+pest.Person().Name))
	site.Must(t, pest.Register(t.Context(), "pest", false))
	w.until("the account to be ignored", func() bool { return first.Record().Ignores(w.id(pest)) && second.Record().Ignores(w.id(pest)) })

	// A change made while cut off is not lost, nor does it undo one made elsewhere.
	w.cutOff(w.east)
	site.Must(t, request.SaveSetting.Do(t.Context(), first, &protocol.SaveSetting{Name: "keys", Value: "vi"}))
	site.Must(t, request.SaveSetting.Do(t.Context(), second, &protocol.SaveSetting{Name: "color", Value: "blue"}))
	w.east.link.Resume()
	w.until("both settings on both edges", func() bool {
		a, b := first.Settings(), second.Settings()
		return a["keys"] == "vi" && b["keys"] == "vi" && a["color"] == "blue" && b["color"] == "blue"
	})
}

func TestAChangeThatIsNotYetStoredFollowsAnAccount(t *testing.T) {
	w := start(t)
	first := w.east.Player("ann")
	w.home.LockDatabase()
	site.Must(t, request.SaveSetting.Do(t.Context(), first, &protocol.SaveSetting{Name: "color", Value: "red"}))
	second := w.west.Player("ann")
	w.until("the setting", func() bool { return second.Settings()["color"] == "red" })
}

func TestADeviceIsRemovedOnAnotherEdge(t *testing.T) {
	w := start(t)
	ann := w.east.Player("ann")
	for _, cut := range []bool{false, true} {
		other := w.west.Arrive(site.ByKey("laptop"))
		site.Must(t, other.Link(t.Context(), w.east.Code(ann), false))
		if cut {
			w.cutOff(w.west)
		}
		site.Must(t, request.Unlink.Do(t.Context(), ann, other.Device()))
		w.west.link.Resume()
		w.hears(other, "This device")
		other.Close()
	}
}

func TestLimitsFollowAnAccount(t *testing.T) {
	w := start(t)
	first := w.east.Player("ann")
	for range 3 {
		site.Must(t, first.Payer().Spend(request.Export.Cost))
	}
	second := w.west.Player("ann")
	w.until("the budget to be empty on a second edge", func() bool { return second.Payer().Check(request.Export.Cost) != nil })

	bob := w.east.Player("bob")
	for range 3 {
		site.Must(t, bob.Payer().Spend(request.Export.Cost))
	}
	bob.Close()
	bob = w.west.Player("bob")
	w.until("the budget to be empty after a move", func() bool { return bob.Payer().Check(request.Export.Cost) != nil })
	site.Must(t, w.west.Player("cat").Payer().Check(request.Export.Cost))
}
