package assets

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"unicode"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/html"
)

type asset struct {
	contentType string
	plain       []byte
	gzipped     []byte
	tag         string
}

// Files is an [http.Handler] of assets, by their paths.
type Files map[string]func() (*asset, error)

// Handler serves the named files under their own paths, and index.html at the
// root. A file is bundled and compressed when it is first asked for.
func Handler(files fs.FS, names ...string) Files {
	byPath := Files{}
	for _, name := range names {
		byPath["/"+name] = sync.OnceValues(func() (*asset, error) { return prepare(files, name) })
	}
	byPath["/"] = byPath["/index.html"]
	return byPath
}

func (f Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if load := f[r.URL.Path]; load == nil && isPunctuation(r.URL.Path[min(1, len(r.URL.Path)):]) {
		w.Header().Set("Location", "./") // relative, since the page may be under a sub-path
		w.WriteHeader(http.StatusFound)
	} else if load == nil {
		http.NotFound(w, r)
	} else if file, err := load(); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	} else {
		file.serve(w, r)
	}
}

// ServePage serves index.html with more elements in its head.
func (f Files) ServePage(w http.ResponseWriter, r *http.Request, elements string) {
	page, err := f["/"]()
	if err != nil || elements == "" {
		f.ServeHTTP(w, r)
		return
	}
	const end = "</head>"
	newAsset(page.contentType, bytes.Replace(page.plain, []byte(end), []byte(elements+end), 1), gzip.DefaultCompression).serve(w, r)
}

// isPunctuation reports whether a path is only what a sentence has put after a link to the front page.
func isPunctuation(path string) bool {
	return path != "" && strings.TrimFunc(path, func(r rune) bool { return r != '/' && (unicode.IsPunct(r) || r == '>') }) == ""
}

// Size returns a file's length before it is compressed, or zero if there is no such file.
func (f Files) Size(path string) int {
	load := f[path]
	if load == nil {
		return 0
	}
	file, err := load()
	if err != nil {
		return 0
	}
	return len(file.plain)
}

// contentTypes has those that a file's first bytes do not give away. Package mime would
// take them from the host's own table, and keep all 280 kB of it.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".svg":  "image/svg+xml",
	".js":   "text/javascript; charset=utf-8",
	".mjs":  "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".json": "application/json",
	".avif": "image/avif",
}

var readers = map[string]func(fs.FS, string) ([]byte, error){".html": minifyHTML, ".svg": fs.ReadFile, ".js": bundle, ".css": bundle}

func minifyHTML(files fs.FS, name string) ([]byte, error) {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	var small bytes.Buffer
	minifier := html.Minifier{KeepQuotes: true, KeepDocumentTags: true, KeepDefaultAttrVals: true}
	err = minifier.Minify(minify.New(), &small, bytes.NewReader(content), nil)
	return small.Bytes(), err
}

func prepare(files fs.FS, name string) (*asset, error) {
	read, known := readers[path.Ext(name)]
	if !known {
		return nil, fmt.Errorf("%s: no content type is listed for it", name)
	}
	content, err := read(files, name)
	if err != nil {
		return nil, err
	}
	return newAsset(contentTypes[path.Ext(name)], content, gzip.BestCompression), nil
}

func newAsset(contentType string, content []byte, level int) *asset {
	// The level is valid and a buffer takes every write, so nothing here can fail.
	var gzipped bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&gzipped, level)
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	hash := sha256.Sum256(content)
	return &asset{contentType, content, gzipped.Bytes(), `"` + base64.RawURLEncoding.EncodeToString(hash[:6]) + `"`}
}

func (a *asset) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", "W/"+a.tag) // a weak tag may stand for both encodings
	if strings.Contains(r.Header.Get("If-None-Match"), a.tag) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	content := a.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content = a.gzipped
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", a.contentType)
	_, _ = w.Write(content) // it fails only if the client has gone
}
