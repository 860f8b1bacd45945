package kit

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/hovershell/hovershell/internal/tools/gen"
)

// A module is the skeleton and one of the templates. Files end in .tmpl, so that Go takes none
// of them for source. Scripts do not, so that they are linted and type-checked where they are.
//
//go:embed all:skeleton templates
var files embed.FS

// Options are the arguments of init. Only Dir and Engine are required.
type Options struct {
	// Dir must be empty or absent. The game is named after it.
	Dir string
	// Engine is a checkout of Hovershell.
	Engine string
	// Name and Namespace are those of the Kubernetes objects.
	Name, Namespace string
	// Expose is "service" for a load balancer, or "hostport" for the node's ports.
	Expose string
	// Template is the game to start from: "arcade", or "cards".
	Template string
}

// Init writes the module, and says on stdout how to play it.
func Init(options Options, stdout io.Writer) error {
	p, err := newProject(options)
	if err != nil {
		return err
	}
	if err := checkEmpty(options.Dir); err != nil {
		return err
	}
	for _, root := range []string{"skeleton", "templates/" + p.Template} {
		if err := p.writeTree(root); err != nil {
			return err
		}
	}
	if err := gen.Run("go", filepath.Join(options.Dir, "messages", "messages.proto"), options.Dir, io.Discard); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, `Wrote the game %s to %s. In that folder:

    go run .                  start the server, which says how to join
    go test ./...             check the rules

The rules are in game/, and README.md says what the other files are.
`, p.Game, options.Dir)
	if err == nil && strings.Contains(p.Engine, " ") {
		_, err = fmt.Fprintln(stdout, "\nThe path of the checkout has a space, which Go cannot vendor. Before you build the Dockerfile, link to the\ncheckout from a path without one, and put that in go.mod.")
	}
	return err
}

func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("use %s as the game's folder: %w", dir, err)
	}
	for _, entry := range entries {
		if entry.Name() != ".git" {
			return fmt.Errorf("%s is not empty (it holds %s), so nothing was written: name a new folder", dir, entry.Name())
		}
	}
	return nil
}

func (p *project) writeTree(root string) error {
	return fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(p.Dir, strings.TrimSuffix(strings.TrimPrefix(name, root), ".tmpl"))
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(path, 0o755)
		}
		return p.write(name, path)
	})
}

func (p *project) write(name, path string) error {
	text, err := p.render(name)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

func (p *project) render(name string) ([]byte, error) {
	if !strings.HasSuffix(name, ".tmpl") {
		return files.ReadFile(name)
	}
	file, err := template.ParseFS(files, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = file.Execute(&text, p)
	return text.Bytes(), err
}
