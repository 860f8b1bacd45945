package kit

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	engineModule = "github.com/hovershell/hovershell"
	longestName  = 20
	// sshCommands are the words after `ssh HOST` that a game cannot take.
	sshCommands = "watch top stats rooms export erase help who kick ban unban mute rename announce delete admin"
)

// A project is checked options, and the data of every template.
type project struct {
	Options
	Game string
	// The new module starts with the engine's requirements and sums, so that it
	// builds with the same versions, and without `go mod tidy`.
	Requirements, Sums string
	GoVersion          string
	// ViewTypes is the text of game/view/view.js.
	ViewTypes string
}

func newProject(options Options) (*project, error) {
	p := &project{Options: options}
	var err error
	if p.Game, err = gameName(options.Dir); err != nil {
		return nil, err
	}
	p.Name, p.Namespace, p.Expose = cmp.Or(p.Name, p.Game), cmp.Or(p.Namespace, "default"), cmp.Or(p.Expose, "service")
	if !regexp.MustCompile(`^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$`).MatchString(p.Name) {
		return nil, fmt.Errorf("--name %q: Kubernetes wants up to 63 lower-case letters, digits and inner hyphens, starting with a letter", p.Name)
	}
	if !regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`).MatchString(p.Namespace) {
		return nil, fmt.Errorf("--namespace %q: Kubernetes wants up to 63 lower-case letters, digits and inner hyphens", p.Namespace)
	}
	if p.Expose != "service" && p.Expose != "hostport" {
		return nil, fmt.Errorf("--expose %q: use service or hostport", p.Expose)
	}
	p.Template = cmp.Or(p.Template, "arcade")
	if p.Template != "arcade" && p.Template != "cards" {
		return nil, fmt.Errorf("--template %q: use arcade or cards", p.Template)
	}
	return p, p.readEngine()
}

// gameName turns a folder such as My-Game into mygame.
func gameName(dir string) (string, error) {
	if dir == "" {
		return "", errors.New("name the folder to write the game to")
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	folder := filepath.Base(absolute)
	name := strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "", ".", "").Replace(folder))
	if !regexp.MustCompile(`^[a-z][a-z0-9]*$`).MatchString(name) || len(name) > longestName {
		return "", fmt.Errorf("the game is named after its folder, and %q will not do: use up to %d letters (a to z) and digits, starting with a letter", folder, longestName)
	}
	if slices.Contains(strings.Fields(sshCommands), name) {
		return "", fmt.Errorf("the game is named after its folder, and `ssh HOST %s` is already a command: choose another name", name)
	}
	return name, nil
}

func (p *project) readEngine() (err error) {
	if p.Engine == "" {
		return errors.New("--engine is needed: Hovershell is not published, so name a checkout of it")
	}
	if p.Engine, err = filepath.Abs(p.Engine); err != nil {
		return err
	}
	mod, err := os.ReadFile(filepath.Join(p.Engine, "go.mod"))
	if err != nil {
		return fmt.Errorf("--engine must name a checkout of Hovershell: %w", err)
	}
	head := regexp.MustCompile(`(?s)^module ` + regexp.QuoteMeta(engineModule) + `\s+go (\S+)\s+(.*)`).FindStringSubmatch(string(mod))
	if head == nil {
		return fmt.Errorf("--engine must name a checkout of Hovershell, and %s holds another module", p.Engine)
	}
	sums, err := os.ReadFile(filepath.Join(p.Engine, "go.sum"))
	if err != nil {
		return fmt.Errorf("--engine must name a checkout of Hovershell: %w", err)
	}
	p.GoVersion, p.Requirements, p.Sums = head[1], head[2], string(sums)
	p.ViewTypes, err = viewTypes(p.Engine)
	return err
}

// GoRelease returns 1.26 for 1.26.0: the image tag that follows patch releases.
func (p *project) GoRelease() string {
	return regexp.MustCompile(`^\d+\.\d+`).FindString(p.GoVersion)
}
