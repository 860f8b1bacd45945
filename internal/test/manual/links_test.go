package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	project = os.DirFS("../../..")

	fenced   = regexp.MustCompile("(?ms)^```.*?^```")
	link     = regexp.MustCompile(`\]\(([^)\s:]+)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unlinked = regexp.MustCompile(`[^\pL\pN _-]`)
	mention  = regexp.MustCompile(`docs/[a-z-]+\.md`)
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(project, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// anchors are the headings of a page, as GitHub names them.
func anchors(page string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(unlinked.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestEveryLinkLeadsSomewhereAndTheReadmeListsEveryPage(t *testing.T) {
	pages, err := fs.Glob(project, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("there are no pages:", err)
	}
	for _, page := range pages {
		if !strings.Contains(read(t, "README.md"), "("+page+")") {
			t.Errorf("README.md does not list %s", page)
		}
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, found := range link.FindAllStringSubmatch(fenced.ReplaceAllString(read(t, page), ""), -1) {
			file, anchor, _ := strings.Cut(found[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(project, target); err != nil || anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s has a broken link to %s", page, found[1])
			}
		}
	}
}

func TestEveryPageThatTheCodeNamesExists(t *testing.T) {
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if !slices.Contains([]string{".go", ".js", ".py", ".proto", ".tmpl", ".yaml", ".env", ".html"}, path.Ext(name)) {
			return err
		}
		for _, page := range mention.FindAllString(read(t, name), -1) {
			if _, err := fs.Stat(project, page); err != nil {
				t.Errorf("%s names %s, which is not there", name, page)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
