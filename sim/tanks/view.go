package tanks

import (
	"embed"

	"github.com/hovershell/hovershell/sim"
)

//go:embed view
var viewFiles embed.FS

var browserView = sim.View{Files: viewFiles, Entry: "view/index.js"}
