package preview

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// maxSummaries bounds the replays whose results are kept.
const maxSummaries = 256

// A Preview is what a link unfolds to.
type Preview struct {
	Title, Description string

	// subject is the shortest query that has this preview.
	subject url.Values
	card    picture.Card
	board   board
}

// A board is the part of a picture that is dear to make.
type board struct {
	// key has all that the view depends on.
	key  string
	view func(context.Context) (picture.View, error)
}

func (p Preview) key() string { return fmt.Sprintf("card %#v %s", p.card, p.board.key) }

// Version changes with the picture.
func (p Preview) Version() string {
	hash := sha256.Sum256([]byte(p.key()))
	return hex.EncodeToString(hash[:6])
}

// PictureQuery leads to the same preview. It has the version, since chat programs keep a picture by its address.
func (p Preview) PictureQuery() string {
	query := url.Values{"v": {p.Version()}}
	maps.Copy(query, p.subject)
	return query.Encode()
}

// A Previewer describes the links of one server. Any goroutine may use it.
type Previewer struct {
	arcade    *arcade.Arcade
	summaries *lru.Cache[string, *recording.Recording]
}

// New returns a previewer that has nothing cached.
func New(a *arcade.Arcade) *Previewer {
	summaries, _ := lru.New[string, *recording.Recording](maxSummaries) // the size is valid
	return &Previewer{a, summaries}
}

// A lookUp is one request for a preview.
type lookUp struct {
	*Previewer
	from  accounts.Arrival
	payer limits.Payer
}

var (
	errPrivateServer = refusal.New("private", "This server is private, so its links have no previews.")
	errNotPublic     = refusal.New("not_found", "That is not public.")
)

// Describe returns the preview of an address, given its query. What is private has the front page's, exactly
// as what does not exist. It refuses on a private server, and when it cannot find out now.
func (p *Previewer) Describe(ctx context.Context, from accounts.Arrival, query string) (Preview, error) {
	if p.arcade.Private {
		return Preview{}, errPrivateServer
	}
	l := lookUp{p, from, p.arcade.Addresses.Guest(from.Addr, nil)}
	if err := l.payer.Spend(limits.LinkPreview); err != nil {
		return Preview{}, err
	}
	found, err := l.describe(ctx, parseLink(query))
	if code := refusal.Code(err); code == "not_found" || code == "damaged" {
		found, err = l.front(), nil
	}
	found.card.Server = picture.Legible(p.arcade.Name, "")
	if found.subject == nil { // the front page's heading has the name already
		found.card.Server = "Hovershell"
	}
	return found, err
}

// describe tries the parameters in the page's order.
func (l lookUp) describe(ctx context.Context, link link) (Preview, error) {
	switch {
	case link.word("replay") != "":
		return l.replay(ctx, link.word("replay"))
	case link.word("tournament") != "":
		return l.tournament(ctx, link.word("tournament"))
	case link.word("room") != "":
		return l.room(ctx, link)
	case link.word("game") != "":
		return l.quickMatch(ctx, link)
	case link.Get("player") != "":
		return l.player(ctx, link.Get("player"))
	case link.word("bracket") != "":
		return l.tournament(ctx, link.word("bracket"))
	}
	return l.front(), nil
}

// PNG returns a preview's picture, which the caller must not change.
func (p *Previewer) PNG(ctx context.Context, from accounts.Arrival, of Preview) ([]byte, error) {
	return p.arcade.Picture(ctx, p.arcade.Addresses.Guest(from.Addr, nil), limits.DrawCard, of.key(), func() ([]byte, error) {
		view, err := of.board.view(ctx)
		if err != nil {
			return nil, err
		}
		return of.card.PNG(view)
	})
}

func (l lookUp) titled(subject string) string { return subject + " · " + l.arcade.Name }
