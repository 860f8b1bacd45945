package assets

import (
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"sync"
)

// maxViewBytes bounds a view's folder, which the server keeps in memory both plain and compressed.
const maxViewBytes = 8 << 20

// A View is a game's own module, and the other files of its folder.
type View struct {
	// Files has them by their paths in that folder. Only the module is bundled.
	Files Files
	// Module is the module's name, and Version changes with any of the files.
	Module, Version string
}

// views has each View by its Version, so that one process bundles none twice.
var views sync.Map

// NewView lists a view's files. Its module is bundled by Check, or when it is first asked for.
func NewView(files fs.FS, entry string) (*View, error) {
	if files == nil || entry == "" {
		return nil, errors.New("it needs both Files and an Entry")
	}
	if info, err := fs.Stat(files, entry); err != nil || info.IsDir() {
		return nil, fmt.Errorf("its Entry, %s, is not one of its Files", entry)
	}
	folder, err := fs.Sub(files, path.Dir(entry))
	if err != nil {
		return nil, err
	}
	view, hash, total := &View{Files: Files{}, Module: path.Base(entry)}, sha256.New(), 0
	err = fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		total += len(content)
		fmt.Fprintf(hash, "%q %q %x\n", entry, name, sha256.Sum256(content))
		view.Files["/"+name] = sync.OnceValues(func() (*asset, error) { return verbatim(folder, name) })
		return err
	})
	if err != nil {
		return nil, err
	}
	if total > maxViewBytes {
		return nil, fmt.Errorf("the folder of %s holds %d bytes, and the most is %d MiB", entry, total, maxViewBytes>>20)
	}
	view.Files["/"+view.Module] = sync.OnceValues(func() (*asset, error) { return viewModule(files, entry) })
	view.Version = hex.EncodeToString(hash.Sum(nil)[:6])
	first, _ := views.LoadOrStore(view.Version, view)
	return first.(*View), nil
}

// Check bundles the module, and names the file and line of any mistake in it.
func (v *View) Check() error {
	_, err := v.Files["/"+v.Module]()
	return err
}

func viewModule(files fs.FS, entry string) (*asset, error) {
	content, exports, err := bundleWithin(files, path.Dir(entry), entry)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(exports, "createView") {
		return nil, fmt.Errorf("%s does not export createView", entry)
	}
	return newAsset(contentTypes[".js"], content, gzip.BestCompression), nil
}

func verbatim(files fs.FS, name string) (*asset, error) {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return newAsset(cmp.Or(contentTypes[path.Ext(name)], http.DetectContentType(content)), content, gzip.DefaultCompression), nil
}
