package kit_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/tools/kit"
)

func TestTheManifestFollowsTheOptions(t *testing.T) {
	for _, c := range []struct {
		options kit.Options
		counts  map[string]int
	}{
		{kit.Options{}, map[string]int{`  name: "gems"`: 3, `namespace: "default"`: 3, "kind: Service": 1, "hostPort": 0, `value: ":22"`: 1}},
		{kit.Options{Name: "arena", Namespace: "007", Expose: "hostport"}, map[string]int{`  name: "arena"`: 2, `namespace: "007"`: 2, "kind: Service": 0, "hostPort": 2, "gems": 0, "PUBLIC_SSH": 0}},
	} {
		manifest := read(t, mustInit(t, "gems", c.options), "kubernetes.yaml")
		for text, want := range c.counts {
			if got := strings.Count(manifest, text); got != want {
				t.Errorf("%+v: %s occurs %d times, want %d", c.options, text, got, want)
			}
		}
	}
}

// The image is built where the checkout is not, so every package and embedded
// file must be found in the vendored copy.
func TestTheVendoredModuleNeedsNoCheckout(t *testing.T) {
	t.Parallel()
	link, dir := linkToEngine(t, "checkout"), filepath.Join(t.TempDir(), "gems")
	if err := kit.Init(kit.Options{Dir: dir, Engine: link}, io.Discard); err != nil {
		t.Fatal(err)
	}
	goIn(t, dir, "mod", "vendor")
	if err := os.Remove(link); err != nil {
		t.Fatal(err)
	}
	if files := goIn(t, dir, "list", "-mod=vendor", "-deps", "-f", "{{.EmbedFiles}}", "."); !strings.Contains(files, "web/index.html") {
		t.Errorf("the page is not among the embedded files:\n%s", files)
	}
}

func TestACheckoutThatGoCannotVendorIsPointedOut(t *testing.T) {
	var printed strings.Builder
	err := kit.Init(kit.Options{Dir: filepath.Join(t.TempDir(), "gems"), Engine: linkToEngine(t, "my checkout")}, &printed)
	if err != nil || !strings.Contains(printed.String(), "has a space") {
		t.Errorf("got %v, and\n%s", err, &printed)
	}
}

func linkToEngine(t *testing.T, name string) string {
	t.Helper()
	link := filepath.Join(t.TempDir(), name)
	checkout, err := filepath.Abs(engine)
	if err == nil {
		err = os.Symlink(checkout, link)
	}
	if err != nil {
		t.Fatal(err)
	}
	return link
}
