package assets

import (
	"fmt"
	"io/fs"
	"path"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// bundle returns a script or style sheet with all that it imports, minified.
func bundle(files fs.FS, entry string) ([]byte, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{entry},
		Plugins:     []esbuild.Plugin{readFrom(files)},
		Bundle:      true,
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
			return nil, fmt.Errorf("%s:%d: %s", at.File, at.Line, first.Text)
		}
		return nil, fmt.Errorf("%s: %s", entry, first.Text)
	}
	return result.OutputFiles[0].Contents, nil
}

// readFrom makes esbuild read from files, and not from the disk.
func readFrom(files fs.FS) esbuild.Plugin {
	return esbuild.Plugin{Name: "embedded", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "web"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			content, err := fs.ReadFile(files, args.Path)
			return esbuild.OnLoadResult{Contents: new(string(content)), Loader: esbuild.LoaderDefault}, err
		})
	}}
}
