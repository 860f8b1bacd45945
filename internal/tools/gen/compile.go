package gen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bufbuild/protocompile"
	"github.com/bufbuild/protocompile/reporter"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/hovershell/hovershell/protocol"
)

// engineFile is the name under which any schema may import Hovershell's own.
const engineFile = "hovershell.proto"

// compile parses and links the file at path. An empty path is Hovershell's
// own schema.
func compile(path string) (protoreflect.FileDescriptor, error) {
	dir, name := filepath.Split(path)
	if path == "" {
		name = engineFile
	} else if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("read the schema: %w", err)
	}
	find := func(wanted string) (protocompile.SearchResult, error) {
		if wanted == engineFile && (path == "" || wanted != name) {
			return protocompile.SearchResult{Source: strings.NewReader(protocol.Schema)}, nil
		}
		text, err := os.ReadFile(filepath.Join(dir, wanted))
		return protocompile.SearchResult{Source: strings.NewReader(string(text))}, err
	}
	compiler := protocompile.Compiler{
		Resolver:       protocompile.WithStandardImports(protocompile.ResolverFunc(find)),
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), name)
	if located, ok := errors.AsType[reporter.ErrorWithPos](err); ok {
		return nil, fmt.Errorf("%s%w", dir, located)
	} else if err != nil {
		return nil, fmt.Errorf("read the schema: %w", err)
	}
	return files[0], nil
}

// A schemaError is something wrong at one place in a schema.
type schemaError struct {
	at      protoreflect.Descriptor
	problem string
}

func errorAt(at protoreflect.Descriptor, format string, args ...any) error {
	return schemaError{at, fmt.Sprintf(format, args...)}
}

func (m schemaError) Error() string {
	place := location(m.at)
	return fmt.Sprintf("%s:%d:%d: %s", m.at.ParentFile().Path(), place.StartLine+1, place.StartColumn+1, m.problem)
}

func location(d protoreflect.Descriptor) protoreflect.SourceLocation {
	return d.ParentFile().SourceLocations().ByDescriptor(d)
}

// marked reports whether the comment above d has a line such as @gogs:System.
func marked(d protoreflect.Descriptor, mark string) bool {
	for word := range strings.FieldsSeq(location(d).LeadingComments) {
		if word == "@gogs:"+mark {
			return true
		}
	}
	return false
}

// comment returns what the schema says about d, on one line and without marks.
func comment(d protoreflect.Descriptor) string {
	var words []string
	for word := range strings.FieldsSeq(location(d).LeadingComments + " " + location(d).TrailingComments) {
		if !strings.HasPrefix(word, "@gogs:") {
			words = append(words, strings.ReplaceAll(word, "*/", "* /"))
		}
	}
	return strings.Join(words, " ")
}

// all lists the members of one of protoreflect's collections.
func all[T any](list interface {
	Len() int
	Get(int) T
}) []T {
	items := make([]T, list.Len())
	for i := range items {
		items[i] = list.Get(i)
	}
	return items
}
