// Storecalls writes the calls between nodes for the interface repository.Calls: their
// messages, the methods that ask the home, the home's handlers, and each call's span. Its argument is the
// module's folder. It reads only source, so it runs while the files that it writes are stale.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

const sourcePath = "internal/people/repository/store.go"

//go:embed calls.tmpl
var templateText string

// outputs are named after their templates.
var outputs = map[string]string{
	"wire": "internal/cluster/wire/store.gen.go", "home": "internal/cluster/home/calls.gen.go", "traced": "internal/people/repository/traced.gen.go",
}

// helpers are for the file that is in the interface's own package.
var helpers = template.FuncMap{
	"isOwn": func(imported string) bool { return strings.HasSuffix(imported, `/repository"`) },
	"local": func(typ string) string { return strings.ReplaceAll(typ, "repository.", "") },
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: storecalls MODULE-FOLDER")
	}
	files, err := generate(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(path, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each file's text, by its path.
func generate(module string) (map[string][]byte, error) {
	text, err := os.ReadFile(filepath.Join(module, sourcePath))
	if err != nil {
		return nil, err
	}
	calls, err := parseCalls(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sourcePath, err)
	}
	templates, files := template.Must(template.New("").Funcs(helpers).Parse(templateText)), map[string][]byte{}
	for name, path := range outputs {
		var written bytes.Buffer
		if err := templates.ExecuteTemplate(&written, name, calls); err != nil {
			return nil, err
		}
		formatted, err := format.Source(written.Bytes())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		files[filepath.Join(module, path)] = formatted
	}
	return files, nil
}
