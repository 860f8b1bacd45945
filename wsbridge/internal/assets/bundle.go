package assets

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const namespace = "web"

// bundle returns a script or style sheet with all that it imports, minified.
func bundle(files fs.FS, entry string) ([]byte, error) {
	content, _, err := bundleWithin(files, ".", entry)
	return content, err
}

// bundleWithin takes imports from one folder only. It also returns the names that the bundle exports.
func bundleWithin(files fs.FS, folder, entry string) (content []byte, exports []string, err error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{entry},
		Plugins:     []esbuild.Plugin{readFrom(files, folder)},
		Bundle:      true,
		Metafile:    true,
		Format:      esbuild.FormatESModule,
		Charset:     esbuild.CharsetUTF8,
		// The iPhone 8 and X stop at Safari 16, so nothing newer may come out.
		Engines:           []esbuild.Engine{{Name: esbuild.EngineSafari, Version: "16"}},
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
	})
	if len(result.Errors) > 0 {
		first := result.Errors[0]
		if at := first.Location; at != nil {
			return nil, nil, fmt.Errorf("%s:%d: %s", strings.TrimPrefix(at.File, namespace+":"), at.Line, first.Text)
		}
		return nil, nil, fmt.Errorf("%s: %s", entry, first.Text)
	}
	var meta struct {
		Outputs map[string]struct {
			Exports []string `json:"exports"`
		} `json:"outputs"`
	}
	err = json.Unmarshal([]byte(result.Metafile), &meta)
	for _, output := range meta.Outputs {
		exports = append(exports, output.Exports...)
	}
	return result.OutputFiles[0].Contents, exports, err
}

// readFrom makes esbuild read from files, and not from the disk.
func readFrom(files fs.FS, folder string) esbuild.Plugin {
	return esbuild.Plugin{Name: "embedded", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			name := path.Join(path.Dir(args.Importer), args.Path)
			if _, err := fs.Stat(files, name); err != nil || folder != "." && !strings.HasPrefix(name, folder+"/") {
				return esbuild.OnResolveResult{}, fmt.Errorf("%s is not a file of this folder", args.Path)
			}
			byScript := args.Kind == esbuild.ResolveJSImportStatement || args.Kind == esbuild.ResolveJSDynamicImport
			if byScript && !slices.Contains([]string{".js", ".mjs", ".json"}, path.Ext(name)) {
				return esbuild.OnResolveResult{}, fmt.Errorf("only modules and JSON can be imported: the file's address is new URL('%s', import.meta.url)", args.Path)
			}
			return esbuild.OnResolveResult{Path: name, Namespace: namespace}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			content, err := fs.ReadFile(files, args.Path)
			source := string(content)
			// A view's module in a subfolder still finds the files that are beside it.
			if inner := strings.TrimPrefix(args.Path, folder+"/"); strings.Contains(inner, "/") {
				source = strings.ReplaceAll(source, "import.meta.url", fmt.Sprintf("new URL(%q, import.meta.url).href", inner))
			}
			return esbuild.OnLoadResult{Contents: &source, Loader: esbuild.LoaderDefault}, err
		})
	}}
}
