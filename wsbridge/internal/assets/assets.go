package assets

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"
)

type asset struct {
	contentType string
	plain       []byte
	gzipped     []byte
	hash        [sha256.Size]byte
}

// Handler serves every file under its own path, and index.html at the root. A
// file is compressed when it is first asked for.
func Handler(files fs.FS) (http.Handler, error) {
	byPath := map[string]func() *asset{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		byPath["/"+name] = sync.OnceValue(func() *asset { return prepare(name, content) })
		return err
	})
	byPath["/"] = byPath["/index.html"]
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if load := byPath[r.URL.Path]; load != nil {
			load().serve(w, r)
		} else {
			http.NotFound(w, r)
		}
	}), err
}

// margin matches a line's indentation, a comment that begins it, and a cast for the type
// checker. In a string only a shader has such lines, and they mean the same there.
var margin = regexp.MustCompile(`(?m)^[ \t]*(// .*|/\*(?s:.*?)\*/)?|/\*\* @type .*? \*/ `)

// withoutMargins makes a script a quarter smaller on the wire. Its lines keep
// their numbers, so that a browser's errors point at the source.
func withoutMargins(source []byte) []byte {
	return margin.ReplaceAllFunc(source, func(text []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n")))
	})
}

func prepare(name string, content []byte) *asset {
	if kind := path.Ext(name); kind == ".js" || kind == ".css" || kind == ".html" {
		content = withoutMargins(content)
	}
	// The level is valid and a buffer takes every write, so nothing here can fail.
	var gzipped bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	return &asset{mime.TypeByExtension(path.Ext(name)), content, gzipped.Bytes(), sha256.Sum256(content)}
}

func (a *asset) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	content, form := a.plain, ""
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content, form = a.gzipped, "z"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", a.contentType)
	header.Set("Cache-Control", "no-cache")
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", fmt.Sprintf(`"%x%s"`, a.hash[:6], form))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
