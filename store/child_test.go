package store

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const childRole = "STORE_TEST_CHILD"

// children are the parts that the test binary can play as another process.
var children = map[string]func(dir string) error{
	"open": openAndSay,
	"open unprivileged": func(dir string) error {
		if os.Geteuid() == 0 {
			if err := syscall.Seteuid(65534); err != nil {
				return err
			}
			defer func() { _ = syscall.Seteuid(0) }() // to write coverage data
		}
		return openAndSay(dir)
	},
	"backup":          func(dir string) error { return Backup(context.Background(), dir, os.Args[2]) },
	"play":            playUntilKilled,
	"fill disk":       playOnAFullDisk,
	"use the reserve": useTheReserve,
	"stream backup": func(dir string) error {
		var stream bytes.Buffer
		return errors.Join(WriteBackup(context.Background(), dir, &stream), os.WriteFile(os.Args[2], stream.Bytes(), 0o600))
	},
}

func TestMain(m *testing.M) {
	role, ok := children[os.Getenv(childRole)]
	if !ok {
		goleak.VerifyTestMain(m)
		return
	}
	if err := role(os.Args[1]); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("done")
}

func openAndSay(dir string) error {
	s, err := Open(dir, quiet)
	if err != nil {
		return err
	}
	fmt.Println("opened")
	return s.Close()
}

type child struct {
	t     *testing.T
	cmd   *exec.Cmd
	input io.Writer
	lines *bufio.Scanner
}

func startChild(t *testing.T, role string, args ...string) *child {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, os.Args[0], args...)
	cmd.Env = append(os.Environ(), childRole+"="+role)
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	check(t, err)
	output, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // killed, or already waited for
	})
	return &child{t, cmd, input, bufio.NewScanner(output)}
}

// expect reads the child's next line.
func (c *child) expect(says string) {
	c.t.Helper()
	if !c.lines.Scan() || !strings.Contains(c.lines.Text(), says) {
		c.t.Fatalf("the child said %q, want %q", c.lines.Text(), says)
	}
}
