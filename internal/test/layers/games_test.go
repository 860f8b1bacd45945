package layers

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// mayNameTanks are the game itself, the program that lists it, tests and examples, and
// the code that is generated from the schema, which keeps the names of its released messages.
var mayNameTanks = regexp.MustCompile(`^(sim/tanks|cmd/hovershell|internal/test|docs|data|dist)$|^\..|/testdata$|_test\.go$` +
	`|^protocol/hovershell\.\w+\.go$|^wsbridge/web/protocol\.js$`)

var isCode = regexp.MustCompile(`\.(go|js|css|html|svg|sql|tmpl)$`)

// withoutComments returns Go's names and literals. A comment may take a game as its example.
func withoutComments(source []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code strings.Builder
	for {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			return code.String()
		}
		code.WriteString(text + "\n")
	}
}

func TestNoCodeOutsideTanksKnowsTheWord(t *testing.T) {
	checkout, word, read := os.DirFS("../../.."), regexp.MustCompile(`(?i).*tank.*`), map[string]int{}
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case mayNameTanks.MatchString(name) && entry.IsDir():
			return fs.SkipDir
		case mayNameTanks.MatchString(name) || !isCode.MatchString(name):
			return nil
		}
		source, err := fs.ReadFile(checkout, name)
		code := string(source)
		if path.Ext(name) == ".go" {
			code = withoutComments(source)
		}
		for _, line := range word.FindAllString(code, -1) {
			t.Errorf("%s knows of one game, which a server may lack or have under another name: %s", name, line)
		}
		read[path.Ext(name)]++
		return err
	})
	if err != nil || read[".go"] == 0 || read[".js"] == 0 || read[".css"] == 0 {
		t.Errorf("read %v: %v", read, err)
	}
}
