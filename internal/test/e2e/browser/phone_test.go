package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
)

// A screen is a phone's viewport, with what its notch and home bar cover.
type screen struct{ width, height, sides, bottom int }

var screens = []screen{{667, 375, 0, 0}, {740, 340, 44, 21}, {375, 667, 0, 34}, {360, 640, 0, 0}}

type box struct{ Left, Top, Right, Bottom float64 }

func (a box) overlaps(b box) bool {
	return a.Left < b.Right && b.Left < a.Right && a.Top < b.Bottom && b.Top < a.Bottom
}

func boxOf(p *browser.Page, selector string) box {
	p.WaitVisible(selector)
	return browser.Eval[box](p, fmt.Sprintf(`((b) => ({Left: b.left, Top: b.top, Right: b.right, Bottom: b.bottom}))(
		document.querySelector(%q).getBoundingClientRect())`, selector))
}

func (s screen) apply(p *browser.Page) {
	p.Resize(s.width, s.height)
	browser.Call(p, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{
		Insets: &emulation.SafeAreaInsets{Left: new(int64(s.sides)), Right: new(int64(s.sides)), Bottom: new(int64(s.bottom))},
	})
	p.WaitFor(fmt.Sprintf("document.documentElement.clientWidth === %d && getComputedStyle(document.getElementById('site')).paddingBottom === '%dpx'", s.width, s.bottom))
}

// wantInReach checks, on each screen, that elements are whole and uncovered with no scrolling.
func wantInReach(t *testing.T, p *browser.Page, selectors ...string) {
	t.Helper()
	for _, s := range screens {
		s.apply(p)
		for _, selector := range selectors {
			b := boxOf(p, selector)
			if b.Left < float64(s.sides) || b.Top < 0 || b.Right > float64(s.width-s.sides) || b.Bottom > float64(s.height-s.bottom) {
				t.Errorf("on %+v, %s is at %+v", s, selector, b)
			}
		}
	}
}

func TestAPhoneReachesEverythingEitherWayUp(t *testing.T) {
	server, endRound := serveEndable(t)
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{})
	site := "http://" + link.Addr()
	p := browser.Open(t, site+"/?game=snakes&room=den&bots=off&seats=1", phone)
	expectOutage(p)
	p.SignUp("ada")
	// The hints stay, however long the test takes.
	p.Is("((hints) => Object.defineProperty(Object.assign(hints, {hidden: false}), 'hidden', {set() {}}))(document.getElementById('hints'))")
	for _, s := range screens {
		s.apply(p)
		hints, board := boxOf(p, "#hints"), boxOf(p, ".board .floor")
		if hints.overlaps(board) {
			t.Errorf("on %+v, the hints at %+v cover the board at %+v", s, hints, board)
		}
	}
	leave(p)
	p.WaitText("#games", "snakes")
	if chat := boxOf(p, "#chat-log"); chat.Top > float64(screens[len(screens)-1].height) {
		t.Errorf("the lobby's chat is at %+v", chat)
	}

	var peers []*peer
	for i := range 7 {
		peers = append(peers, joinPeer(t, server.HTTP, &protocol.Join{Name: fmt.Sprint("a_very_long_nam", i), Room: "crowd", Bots: "off"}))
		if i == 5 {
			p.Go(site + "/?room=crowd")
			p.WaitVisible("#banner")
			wantInReach(t, p, "#ready", "#banner-leave", "#invite-url")
		}
	}
	p.WaitVisible("#match[data-phase=playing]")
	wantInReach(t, p, "#open-menu", "#scores", "#health", "#move-stick", "#aim-stick")
	screens[1].apply(p)
	p.Click("#open-menu")
	wantInReach(t, p, "#menu-leave", "#invite-url")
	screens[1].apply(p)
	p.Click("#menu-help")
	wantInReach(t, p, "#help-title", "#help button")
	p.Click("#help button")
	p.Click("#open-menu")
	p.Click("#menu-scores")
	wantInReach(t, p, "#banner-close", "#results tbody tr:last-child")
	p.Click("#banner-close")
	p.WaitGone("#banner")

	// Someone who has played for less than 5 s leaves no row.
	p.WaitFor("document.getElementById('clock').textContent < '2:54'")
	check(t, peers[0].SendLeave(&protocol.Leave{}))
	p.WaitText("#chat-log", "left")
	endRound()
	p.WaitText("#results", "Rating", "left")
	link.Stall() // which keeps the results on the screen
	wantInReach(t, p, "#ready", "#banner-leave", "#banner-title", "#rating-note", "#results tbody tr:last-child td:last-child", "#open-chat")
}
