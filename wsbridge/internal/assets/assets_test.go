package assets_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hovershell/hovershell/wsbridge/internal/assets"
)

// get asks a server whose one script is given.
func get(script, path string, header http.Header) *httptest.ResponseRecorder {
	files := fstest.MapFS{"index.html": {Data: []byte("page")}, "js/a.js": {Data: []byte(script)}, "b.js": {Data: []byte("export const two = 2;")}}
	handler := assets.Handler(files, "index.html", "js/a.js")
	request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header = header
	handler.ServeHTTP(response, request)
	return response
}

func TestFilesAreServedPlainOrCompressed(t *testing.T) {
	if got := get("v1", "/", nil); got.Body.String() != "page" || !strings.HasPrefix(got.Header().Get("Content-Type"), "text/html") {
		t.Errorf("the root is %+v", got)
	}
	got := get("v1", "/js/a.js", http.Header{"Accept-Encoding": {"br, gzip"}})
	reader, err := gzip.NewReader(got.Body)
	if err != nil {
		t.Fatal(err)
	}
	script, _ := io.ReadAll(reader)
	if string(script) != "v1;\n" || got.Header().Get("Content-Encoding") != "gzip" || !strings.Contains(got.Header().Get("Content-Type"), "javascript") {
		t.Errorf("got %q with %v", script, got.Header())
	}
	if got := get("v1", "/js/", nil); got.Code != http.StatusNotFound {
		t.Errorf("a folder gave status %d", got.Code)
	}
}

func TestALinkToTheFrontPageSurvivesItsSentence(t *testing.T) {
	for _, path := range []string{"/).", "/,", "/%E2%80%9D", "/%3E"} {
		if got := get("v1", path, nil); got.Code != http.StatusFound || got.Header().Get("Location") != "./" {
			t.Errorf("%s gave %+v", path, got)
		}
	}
}

func TestCachedFileIsKeptUntilAnUpgradeChangesIt(t *testing.T) {
	first := get("v1", "/js/a.js", nil).Header()
	if first.Get("Cache-Control") != "no-cache" {
		t.Errorf("browsers are not told to ask again: %v", first)
	}
	cached := http.Header{"If-None-Match": {first.Get("ETag")}}
	if got := get("v1", "/js/a.js", cached); got.Code != http.StatusNotModified {
		t.Errorf("after a restart: status %d", got.Code)
	}
	if got := get("v2", "/js/a.js", cached); got.Body.String() != "v2;\n" {
		t.Errorf("after an upgrade: %+v", got)
	}
}

func TestAScriptIsBundledOrItsMistakeIsNamed(t *testing.T) {
	if got, want := get("// Why.\nimport { two } from '../b.js';\nf( '// kept', two );\n", "/js/a.js", nil).Body.String(), "f(\"// kept\",2);\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := get("f(", "/js/a.js", nil); got.Code != http.StatusInternalServerError || !strings.Contains(got.Body.String(), "js/a.js") {
		t.Errorf("a broken script gave %+v", got)
	}
}
