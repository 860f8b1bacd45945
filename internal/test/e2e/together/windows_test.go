//go:build screenshot

package together

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/desktop"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
)

// A window is a graphical terminal that runs ssh, alone on its display.
type window struct {
	t      *testing.T
	screen desktop.Screen
	id     string
	bounds image.Rectangle
}

func (s *studio) xterm(t *testing.T, name string, columns, rows int, points float64, command string) *window {
	program := []string{"xterm", "-u8", "-bg", "black", "-fg", "gray", "-fa", "DejaVu Sans Mono", "-fs", fmt.Sprint(points), "-geometry", fmt.Sprint(columns, "x", rows), "-e"}
	return s.open(t, name, program, command, "─")
}

func (s *studio) kitty(t *testing.T, name string, columns, rows int, points float64, command string) *window {
	program := []string{
		"kitty", "--config", "NONE", "-o", "font_family=DejaVu Sans Mono", "-o", fmt.Sprint("font_size=", points), "-o", "remember_window_size=no",
		"-o", fmt.Sprint("initial_window_width=", columns, "c"), "-o", fmt.Sprint("initial_window_height=", rows, "c"),
	}
	return s.open(t, name, program, command, "\x1b_Ga=p")
}

// open returns once the terminal has been sent a text.
func (s *studio) open(t *testing.T, name string, program []string, command, text string) *window {
	w, ssh := &window{t: t, screen: desktop.NewScreen(t, "1920x1200")}, sshUser(t, s.Host, name)
	ssh.Options = []string{"-t"}
	cmd := exec.Command(need.Program(t, program[0]), slices.Concat(program[1:], []string{"sh", "-c", `"$@" | tee drawn`, "sh"}, ssh.CommandLine(t, command))...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "LANG=C.UTF-8", "COLORTERM=truecolor", "LIBGL_ALWAYS_SOFTWARE=1", w.screen.Env}
	desktop.Start(t, cmd)
	host.Eventually(t, name+" to see the match", func() bool {
		drawn, _ := os.ReadFile(filepath.Join(cmd.Dir, "drawn"))
		return strings.Contains(string(drawn), text)
	})
	w.id = w.do("search", "--sync", "--onlyvisible", "--class", program[0])
	var id int
	var corner, size image.Point
	if _, err := fmt.Sscanf(w.do("getwindowgeometry", "--shell", w.id), "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &corner.X, &corner.Y, &size.X, &size.Y); err != nil {
		t.Fatal(err)
	}
	w.bounds = image.Rectangle{Max: size}.Add(corner)
	w.do("mousemove", "1919", "1199")
	return w
}

func (w *window) do(args ...string) string {
	return run(w.t, []string{w.screen.Env}, "xdotool", args...)
}

// picture waits for the window to stand still.
func (w *window) picture() image.Image {
	var last *image.RGBA
	alike := 0
	host.Eventually(w.t, "a still picture", func() bool {
		now := w.screen.Picture(w.t)
		if last == nil || !bytes.Equal(now.Pix, last.Pix) {
			alike = 0
		}
		last, alike = now, alike+1
		return alike > 4
	})
	return last.SubImage(w.bounds)
}

func (w *window) save(name string) {
	var file bytes.Buffer
	if err := png.Encode(&file, w.picture()); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(name, file.Bytes(), 0o644); err != nil {
		w.t.Fatal(err)
	}
}
