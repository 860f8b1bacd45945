// Package desktop runs graphical programs for a test, on a virtual X display.
package desktop

import (
	"bufio"
	"encoding/binary"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// Display starts a display, and returns the environment variable that names it.
func Display(t testing.TB) string {
	t.Helper()
	return DisplayOf(t, "1024x768")
}

// DisplayOf is Display at a size.
func DisplayOf(t testing.TB, size string) string {
	t.Helper()
	return NewScreen(t, size).Env
}

// A Screen is a display whose pixels can be read.
type Screen struct {
	// Env is the environment variable that names it.
	Env string
	dir string
}

// NewScreen starts a display of a size, such as "1024x768".
func NewScreen(t testing.TB, size string) Screen {
	t.Helper()
	dir := t.TempDir()
	server := exec.Command(need.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", dir, "-screen", "0", size+"x24")
	ready, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	Start(t, server)
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	return Screen{"DISPLAY=:" + strings.TrimSpace(number), dir}
}

// Picture returns what the screen shows, which Xvfb keeps in an XWD file.
func (s Screen) Picture(t testing.TB) *image.RGBA {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	if err != nil {
		t.Fatal(err)
	}
	const headerSize, width, height, rowSize, colors, colorSize = 0, 4, 5, 12, 19, 12
	field := func(i int) int { return int(binary.BigEndian.Uint32(file[4*i:])) }
	picture := &image.RGBA{Pix: file[field(headerSize)+field(colors)*colorSize:], Stride: field(rowSize), Rect: image.Rect(0, 0, field(width), field(height))}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 0xff
	}
	return picture
}

// Start runs a program until the test ends, and then stops it with all that it started.
func Start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
	})
}
