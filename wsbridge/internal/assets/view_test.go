package assets_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hovershell/hovershell/wsbridge/internal/assets"
)

const emptyView = "export function createView() {}\n"

// filesOf takes names and contents in turn.
func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

func mustView(t *testing.T, pairs ...string) *assets.View {
	t.Helper()
	view, err := assets.NewView(filesOf(pairs...), "view/index.js")
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func TestAViewIsItsBundledModuleAndTheFilesOfItsFolder(t *testing.T) {
	view := mustView(t,
		"view/index.js", "export { createView } from './art/gem.js';",
		"view/art/gem.js", "import sizes from '../sizes.json';\nexport const createView = () => [sizes, new URL('gem.png', import.meta.url)];",
		"view/art/gem.png", "\x89PNG\r\n\x1a\n", "view/sizes.json", "[123]", "view/look.css", "a { color: red }", "answers.txt", "secret")
	for path, want := range map[string][2]string{
		"/index.js":       {"text/javascript", `new URL("gem.png",new URL("art/gem.js",import.meta.url).href)`},
		"/art/gem.png":    {"image/png", "PNG"},
		"/look.css":       {"text/css", "a { color: red }"},
		"/answers.txt":    {"text/plain", "not found"},
		"/../answers.txt": {"text/plain", "not found"},
	} {
		got := httptest.NewRecorder()
		view.Files.ServeHTTP(got, httptest.NewRequest(http.MethodGet, path, nil))
		if !strings.HasPrefix(got.Header().Get("Content-Type"), want[0]) || !strings.Contains(got.Body.String(), want[1]) {
			t.Errorf("%s is %q with %v", path, got.Body, got.Header())
		}
	}
}

func TestAViewsVersionFollowsAllThatItServes(t *testing.T) {
	const index = "export { createView } from './draw.js';"
	first := mustView(t, "view/index.js", index, "view/draw.js", emptyView, "view/gem.svg", "a").Version
	for changed, view := range map[string]*assets.View{
		"nothing":  mustView(t, "view/index.js", index, "view/draw.js", emptyView, "view/gem.svg", "a"),
		"a module": mustView(t, "view/index.js", index, "view/draw.js", emptyView+"f()", "view/gem.svg", "a"),
		"an image": mustView(t, "view/index.js", index, "view/draw.js", emptyView, "view/gem.svg", "b"),
	} {
		if (view.Version == first) != (changed == "nothing") {
			t.Errorf("after a change of %s, %s became %s", changed, first, view.Version)
		}
	}
}

func TestAFaultyViewsMistakeIsNamed(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"its Entry, view/index.js, is not one of its Files":          filesOf("view/main.js", emptyView),
		"view/index.js does not export createView":                   filesOf("view/index.js", "export default () => {};"),
		`view/draw.js:2: Unexpected ")"`:                             filesOf("view/index.js", "import './draw.js';", "view/draw.js", "f();\nlet x = );"),
		"view/index.js:2: three is not a file of this folder":        filesOf("view/index.js", emptyView+"import 'three';"),
		"view/index.js:1: ../shared.js is not a file of this folder": filesOf("view/index.js", "import '../shared.js';", "shared.js", ""),
		"new URL('./look.css', import.meta.url)":                     filesOf("view/index.js", "import './look.css';", "view/look.css", ""),
		"the most is 8 MiB":                                          filesOf("view/index.js", emptyView, "view/film.webm", strings.Repeat("x", 8<<20)),
	} {
		view, err := assets.NewView(files, "view/index.js")
		if err == nil {
			err = view.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
