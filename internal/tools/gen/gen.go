package gen

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
)

// A target writes a schema in one language, to the folder or file out.
type target func(s *schema, out string) ([]output, error)

// Run generates code in language (go, js or csharp) from protoFile, and says
// on stdout what it wrote. An empty protoFile is Hovershell's own schema. out
// is a folder; for js and csharp, which are one file, it may name the file.
func Run(language, protoFile, out string, stdout io.Writer) error {
	s, outputs, err := generate(language, protoFile, cmp.Or(out, "."))
	if m, ok := errors.AsType[schemaError](err); ok {
		dir, _ := filepath.Split(protoFile)
		return fmt.Errorf("%s%w", dir, m)
	} else if err != nil {
		return err
	}
	if err := write(outputs, stdout); err != nil {
		return err
	}
	if !s.Lobby {
		_, err = fmt.Fprintln(stdout, "note: this schema uses components below 32, which a Hovershell server keeps for itself, so the client has no lobby messages and the server will refuse handlers for it")
	}
	return err
}

func generate(language, protoFile, out string) (*schema, []output, error) {
	emit, ok := map[string]target{"go": emitGo, "js": emitJS, "csharp": emitCSharp}[language]
	if !ok {
		return nil, nil, fmt.Errorf("unknown language %q: use go, js or csharp", language)
	}
	s, err := load(protoFile)
	if err != nil {
		return nil, nil, err
	}
	outputs, err := emit(s, out)
	return s, outputs, err
}
