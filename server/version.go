package server

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// archived is filled in by `git archive`, whose source has no history for Go to read.
const archived = "$Format:%(describe:tags=true) %h$"

type versionCommand struct{}

func (versionCommand) Run(run *invocation) error {
	_, err := fmt.Fprintln(run.stdout, "hovershell", currentVersion())
	return err
}

// currentVersion is a git tag, or a commit.
func currentVersion() string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case ok && info.Main.Version != "(devel)":
		return info.Main.Version
	case !strings.HasPrefix(archived, "$"):
		return strings.Fields(archived)[0]
	}
	return "(devel)"
}
