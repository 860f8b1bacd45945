package wsbridge

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"net/http"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/preview/picture"
)

// unfoldWait is the longest that the page waits to learn what its address leads to.
const unfoldWait = 1500 * time.Millisecond

// previewTags returns the Open Graph tags of the page's address. Where there are none to be had, the page goes without.
func (b *Bridge) previewTags(r *http.Request) string {
	ctx, cancel := context.WithTimeout(r.Context(), unfoldWait)
	defer cancel()
	from := b.arrival(r)
	preview, err := b.previews.Describe(ctx, from, r.URL.RawQuery)
	if err != nil {
		return ""
	}
	var tags strings.Builder
	for _, tag := range [][2]string{
		{"type", "website"},
		{"site_name", b.arcade.Name},
		{"title", preview.Title},
		{"description", preview.Description},
		{"image", b.arcade.Address.Page(from) + "preview.png?" + preview.PictureQuery()},
		{"image:width", fmt.Sprint(picture.CardWidth)},
		{"image:height", fmt.Sprint(picture.CardHeight)},
		{"image:alt", preview.Title},
	} {
		fmt.Fprintf(&tags, `<meta property="og:%s" content="%s">`, tag[0], html.EscapeString(tag[1]))
	}
	// Without this, Discord shows only a thumbnail.
	return tags.String() + `<meta name="twitter:card" content="summary_large_image">`
}

func (b *Bridge) servePreview(w http.ResponseWriter, r *http.Request) {
	from := b.arrival(r)
	preview, err := b.previews.Describe(r.Context(), from, r.URL.RawQuery)
	var file []byte
	if err == nil {
		file, err = b.previews.PNG(r.Context(), from, preview)
	}
	if err == nil {
		err = b.arcade.HoldAnswer(r.Context(), from.Addr, len(file))
	}
	if err != nil {
		writeRefusal(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "no-cache") // a name in it may be erased
	w.Header().Set("ETag", `"`+preview.Version()+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
}
