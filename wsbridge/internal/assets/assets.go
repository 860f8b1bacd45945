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
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"
)

type asset struct {
	contentType string
	plain       []byte
	gzipped     []byte
	tag         string
}

// Handler serves every file under its own path, and index.html at the root. A
// file is minified and compressed when it is first asked for.
func Handler(files fs.FS) (http.Handler, error) {
	byPath := map[string]func() (*asset, error){}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		byPath["/"+name] = sync.OnceValues(func() (*asset, error) { return prepare(name, content) })
		return err
	})
	byPath["/"] = byPath["/index.html"]
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if load := byPath[r.URL.Path]; load == nil && isPunctuation(r.URL.Path[min(1, len(r.URL.Path)):]) {
			w.Header().Set("Location", "./") // relative, since the page may be under a sub-path
			w.WriteHeader(http.StatusFound)
		} else if load == nil {
			http.NotFound(w, r)
		} else if file, err := load(); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		} else {
			file.serve(w, r)
		}
	}), err
}

// isPunctuation reports whether a path is only what a sentence has put after a link to the front page.
func isPunctuation(path string) bool {
	return path != "" && strings.TrimFunc(path, func(r rune) bool { return r != '/' && (unicode.IsPunct(r) || r == '>') }) == ""
}

// Package mime would take the types from the host's own table, and keep all 280 kB of it.
var kinds = map[string]struct {
	contentType string
	shrink      minify.MinifierFunc
}{
	".html": {"text/html; charset=utf-8", (&html.Minifier{KeepQuotes: true, KeepDocumentTags: true, KeepDefaultAttrVals: true}).Minify},
	".svg":  {"image/svg+xml", nil},
	".js":   {"text/javascript", js.Minify}, // a module is always read as UTF-8
	".css":  {"text/css; charset=utf-8", css.Minify},
}

func prepare(name string, content []byte) (*asset, error) {
	kind, known := kinds[path.Ext(name)]
	if !known {
		return nil, fmt.Errorf("%s: no content type is listed for it", name)
	}
	if kind.shrink != nil {
		var small bytes.Buffer
		if err := kind.shrink(minify.New(), &small, bytes.NewReader(content), nil); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		content = small.Bytes()
	}
	// The level is valid and a buffer takes every write, so nothing here can fail.
	var gzipped bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	hash := sha256.Sum256(content)
	return &asset{kind.contentType, content, gzipped.Bytes(), `"` + base64.RawURLEncoding.EncodeToString(hash[:6]) + `"`}, nil
}

// serve sends few headers, since the page has over a hundred small files.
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
