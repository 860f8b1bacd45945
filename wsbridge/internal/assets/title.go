package assets

import (
	"compress/gzip"
	"html"
	"maps"
	"regexp"
	"strings"
	"sync"
)

// defaultTitle is the name in index.html as it is written.
const defaultTitle = "Hovershell"

var (
	titleText    = regexp.MustCompile(`(>)` + defaultTitle + `(</)`)
	frontHeading = regexp.MustCompile(`(<h1 id="front-title"[^>]*>).*?(</h1>)`)
)

// Titled returns the same files, with a server's own name as the page's title, in its header and as its first heading.
func (f Files) Titled(name string) Files {
	if name == "" || name == defaultTitle {
		return f
	}
	name = html.EscapeString(name)
	titled := maps.Clone(f)
	titled["/"] = sync.OnceValues(func() (*asset, error) {
		page, err := f["/"]()
		if err != nil {
			return nil, err
		}
		content := putBetween(titleText, page.plain, name)
		content = putBetween(frontHeading, content, `<em dir="auto" translate="no">`+name+`</em>`)
		return newAsset(page.contentType, content, gzip.BestCompression), nil
	})
	titled["/index.html"] = titled["/"]
	return titled
}

// putBetween keeps the two groups of each match, and replaces what they enclose.
func putBetween(pattern *regexp.Regexp, page []byte, text string) []byte {
	return pattern.ReplaceAll(page, []byte("${1}"+strings.ReplaceAll(text, "$", "$$")+"${2}"))
}
