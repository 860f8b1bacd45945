package wsbridge

import (
	"bytes"
	"html"
	"image/gif"
	"image/png"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

var ogTag = regexp.MustCompile(`<meta property="og:([^"]+)" content="([^"]*)">`)

// unfold returns the tags that a crawler finds at an address.
func (f *fixture) unfold(target string, headers ...string) map[string]string {
	page := f.request(http.MethodGet, target, "", headers...)
	f.wantResponse(page, http.StatusOK, "<script")
	head, _, _ := strings.Cut(page.Body.String(), "</head>")
	tags := map[string]string{}
	for _, tag := range ogTag.FindAllStringSubmatch(head, -1) {
		tags[tag[1]] = html.UnescapeString(tag[2])
	}
	return tags
}

func (f *fixture) wantPreview(target, title, description string) (picture []byte) {
	f.t.Helper()
	tags := f.unfold(target)
	if tags["title"] != title || !strings.Contains(tags["description"], description) {
		f.t.Errorf("%s unfolds as %q, want %q and %q", target, tags, title, description)
	}
	got := f.request(http.MethodGet, tags["image"], "")
	if size, err := png.DecodeConfig(bytes.NewReader(got.Body.Bytes())); err != nil || size.Width != 1200 || size.Height != 630 {
		f.t.Fatalf("%s: %d %.200s", tags["image"], got.Code, got.Body)
	}
	if !strings.Contains(tags["image"], "v="+strings.Trim(got.Header().Get("ETag"), `"`)) {
		f.t.Errorf("%s leads to another picture, %s", tags["image"], got.Header().Get("ETag"))
	}
	return got.Body.Bytes()
}

// wantNothingTold wants a link to unfold as the front page does, and the same of its picture.
func (f *fixture) wantNothingTold(query string) {
	f.t.Helper()
	for _, path := range []string{"/", "/preview.png"} {
		if f.request(http.MethodGet, path+query, "").Body.String() != f.request(http.MethodGet, path, "").Body.String() {
			f.t.Errorf("%s%s differs from the front page's: %q", path, query, f.unfold("/"+query))
		}
	}
}

var den = arcade.Config{Name: "Den"}

func TestLinksUnfoldWithWhatIsPublic(t *testing.T) {
	onFakeClock(t, setup{rules: den}, func(f *fixture) {
		front := f.wantPreview("/", "Den", "Play tanks and snakes")
		ada, _ := f.join(`"name":"<b>\"ada\"!","game":"tanks","map":"canyon","seconds":20,"bots":"off","seats":1`)
		bob, _ := f.join(`"name":"bob","room":"hideout","seconds":20`)
		time.Sleep(time.Second)
		if bytes.Equal(f.wantPreview("/?game=tanks&amp;room=Tanks-1).", "Join tanks-1 · Den", "Tanks ffa on canyon, 1 of 1 seat taken."), front) {
			t.Error("a room has the front page's picture")
		}
		f.wantPreview("/?room=tanks-1&watch", "Watch tanks-1 · Den", "canyon")
		f.wantPreview("/?room=snakes-7&apples=5&map=moon", "Play snakes race · Den", "First to 5 apples wins")
		f.wantPreview("/?game=tanks&mode=survival", "Play tanks survival · Den", "Outlast")
		f.wantPreview("/?game=tanks&mode=trial&map=canyon&ghost=bob", "Play tanks trial · Den", "Tanks trial on canyon")
		f.wantPreview("/?game=tanks&mode=practice", "Play tanks practice · Den", "")
		public, private := awaitWhere(ada, inResults).Replay, awaitWhere(bob, inResults).Replay
		time.Sleep(time.Second)
		const name = `<b>"ada"!`
		f.wantPreview("/?player="+url.QueryEscape(name)+").", name+" · Den", "Tanks: rating 1000, ")
		f.wantGet("/?player="+url.QueryEscape(name), http.StatusOK, `content="&lt;b&gt;&#34;ada&#34;!`)
		title := f.unfold("/?replay=" + public)["title"]
		named := f.wantPreview("/?replay="+strings.ToUpper(public)+"&at=0:05", title, "A replay of tanks ffa on canyon, 0:20 long, from 1 January 2000. Points: "+name+" 0.")
		for _, query := range []string{
			"?game=tanks&room=hideout", "?room=hideout&watch=1", "?replay=" + private, "?room=nowhere", "?replay=nothing", "?player=nobody", "?game=chess", "?%zz;&room=%00",
		} {
			f.wantNothingTold(query)
		}

		gifBefore := f.request(http.MethodGet, "/api/replays/"+public+".gif", "").Body.Bytes()
		f.ban(name)
		f.wantNothingTold("?player=" + url.QueryEscape(name))
		banned := f.wantPreview("/?replay="+public, strings.ReplaceAll(title, name, "(banned)"), "Points: (banned) 0.")
		gifAfter := f.request(http.MethodGet, "/api/replays/"+public+".gif", "").Body.Bytes()
		if _, err := gif.DecodeAll(bytes.NewReader(gifAfter)); err != nil || bytes.Equal(gifBefore, gifAfter) || bytes.Equal(named, banned) {
			t.Errorf("a picture has kept a banned name, or: %v", err)
		}
		account, err := f.arcade.Store.Named(f.t.Context(), name)
		must(f.t, err)
		must(f.t, f.arcade.Records.Delete(f.t.Context(), account.ID))
		f.wantPreview("/?replay="+public, strings.ReplaceAll(title, name, "(deleted)"), "Points: (deleted) 0.")
	})
}

func TestAChallengeUnfoldsWithTheRunToBeat(t *testing.T) {
	onFakeClock(t, setup{rules: den}, func(f *fixture) {
		ada, _ := f.join(`"name":"ada","game":"tanks","mode":"survival","seats":1`)
		points := awaitWhere(ada, inResults).Scores[0].Points
		time.Sleep(time.Second)
		const run = "/?game=tanks&mode=survival&ghost="
		f.wantPreview(run+"ada", "Beat ada's "+spec.Count(int(points), "point")+" · Den", "Outlast")
		f.wantPreview(run+"nobody", "Play tanks survival · Den", "Outlast")
		f.ban("ada")
		f.wantPreview(run+"ada", "Play tanks survival · Den", "Outlast")
	})
}

func TestAPrivateServerHasNoPreviews(t *testing.T) {
	f := start(t, setup{rules: arcade.Config{Name: "Den", Private: true}})
	if page := f.request(http.MethodGet, "/?game=tanks", "").Body.String(); strings.Contains(page, "og:") || strings.Contains(page, "Den") {
		t.Errorf("the page is %.600s", page)
	}
	f.wantGet("/preview.png", http.StatusForbidden, "private")
	f.wantGet("/api/replays/any.gif", http.StatusForbidden, "private")
}

func TestAPicturesAddressIsTheOneThatPlayersUse(t *testing.T) {
	public, _ := url.Parse("https://example.com/play/")
	f := start(t, setup{Config: Config{PublicURL: public}, rules: arcade.Config{Name: "Den", Address: arcade.Address{WebURL: public.String()}}})
	for _, target := range []string{"/play/?game=snakes", "/?game=snakes"} {
		f.wantPreview(target, "Play snakes race · Den", "")
		if got := f.unfold(target)["image"]; !strings.HasPrefix(got, "https://example.com/play/preview.png?game=snakes&") {
			t.Errorf("%s has the picture %s", target, got)
		}
	}
	if got := start(t, setup{}).unfold("http://den.test/", "X-Forwarded-Proto", "https")["image"]; !strings.HasPrefix(got, "https://den.test/preview.png?") {
		t.Errorf("behind a proxy with TLS, the picture is %s", got)
	}
}

func TestAnyGameHasAPictureAndOneThatPanicsIsRefused(t *testing.T) {
	turns, _ := parlour.Game()
	broken := snakes.Game()
	broken.New = func(sim.Settings) sim.Match { panic("no rules") }
	f := start(t, setup{rules: den, games: []sim.Game{turns, broken}})
	f.wantGet("/preview.png?game=snakes", http.StatusInternalServerError, "cannot be drawn")
	f.wantPreview("/?game=parlour", "Play parlour calm · Den", "Score.")
}

func TestPicturesArePaidForOnceAndThePageIsNeverRefusedForThem(t *testing.T) {
	limited := den
	limited.MaxPerIP = 64
	onFakeClock(t, setup{rules: limited}, func(f *fixture) {
		for range 200 {
			f.wantGet("/preview.png", http.StatusOK, "PNG")
		}
		// Only the first was drawn, and each was looked up.
		payer := f.arcade.Addresses.Guest(site.Home, nil)
		must(f.t, payer.Spend(limits.DrawCard.Times(119)))
		f.wantGet("/preview.png?game=snakes", http.StatusTooManyRequests, "pictures")
		f.wantGet("/preview.png", http.StatusOK, "PNG")
		must(f.t, payer.Spend(limits.LinkPreview.Times(198)))
		if tags := f.unfold("/"); len(tags) > 0 {
			t.Errorf("past the limit, the page has %q", tags)
		}
	})
}
