package wsbridge

import (
	"fmt"
	"html"
	"net/http"
	"net/url"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge/internal/assets"
)

// viewChunk is the bytes that [limits.ViewFile] pays for.
const viewChunk = 16 << 10

// CheckViews bundles the games' own browser views, and says what is wrong with the first
// that is faulty. Without it, a view is bundled when a browser first asks for it.
func CheckViews(games []sim.Game) error {
	for _, game := range games {
		view, err := viewOf(game)
		if err != nil {
			return err
		}
		if view == nil {
			continue
		}
		if err := view.Check(); err != nil {
			return faultyView(game, err)
		}
	}
	return nil
}

// viewOf returns nil for a game that is shown as its board.
func viewOf(game sim.Game) (*assets.View, error) {
	if game.View.Files == nil && game.View.Entry == "" {
		return nil, nil
	}
	view, err := assets.NewView(game.View.Files, game.View.Entry)
	if err != nil {
		return nil, faultyView(game, err)
	}
	return view, nil
}

func faultyView(game sim.Game, err error) error {
	return fmt.Errorf("the View of game %q: %w", game.Name, err)
}

// viewAddress is relative to the page. The version is only in the query, so any node of a
// cluster can answer, and a page that stays open through an upgrade imports the new module.
func viewAddress(game string, view *assets.View) string {
	if view == nil {
		return ""
	}
	return "views/" + game + "/" + url.PathEscape(view.Module) + "?v=" + view.Version
}

// preloadTag has a browser fetch a view beside the page's script, and not after it. It is
// the view of the game in the page's address, or else of the first game.
func (b *Bridge) preloadTag(r *http.Request) string {
	name := r.URL.Query().Get("game")
	if b.games[name] == nil {
		name = b.arcade.Hub.Games()[0].Name
	}
	address := viewAddress(name, b.games[name].browserView)
	if address == "" {
		return ""
	}
	return `<link rel="modulepreload" href="` + html.EscapeString(address) + `">`
}

func (b *Bridge) serveView(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("game")
	game := b.games[name]
	if game == nil || game.browserView == nil {
		http.NotFound(w, r)
		return
	}
	files := game.browserView.Files
	if chunks := files.Size("/"+r.PathValue("file")) / viewChunk; chunks > 0 {
		if err := b.arcade.Addresses.Guest(b.address(r), nil).Spend(limits.ViewFile.Times(chunks)); err != nil {
			writeRefusal(w, err)
			return
		}
	}
	http.StripPrefix("/views/"+name, files).ServeHTTP(w, r)
}
