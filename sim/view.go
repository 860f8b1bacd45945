package sim

import "io/fs"

// A View draws a game in browsers, in place of its board. It is an ES module that
// exports createView, as wsbridge/web/view.js describes. The zero View is none.
type View struct {
	// Files are usually an [embed.FS].
	Files fs.FS
	// Entry is the module's path in Files, such as "view/index.js". The server bundles it with
	// the modules that it imports from its folder, and serves that folder's other files as they are.
	Entry string
}
