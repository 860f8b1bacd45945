// Package process runs a shell command, keeps the end of what it prints, and ends it with all that it started.
package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// pipeTime is how long a daemon may keep the output open, after the command has ended.
const pipeTime = time.Second

// A Process is a shell command, with all that it starts.
type Process struct {
	command   *exec.Cmd
	stopGuard func()
	ended     chan struct{}
	printed   *os.File
	copied    chan struct{}
}

// Start runs a line with the system's shell.
func Start(line string, environment []string, output io.Writer) (*Process, error) {
	// With a file for its output, Wait does not wait for the command's children.
	printed, prints, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer prints.Close()
	p := &Process{command: shell(line), ended: make(chan struct{}), printed: printed, copied: make(chan struct{})}
	p.command.Env, p.command.Stdout, p.command.Stderr = environment, prints, prints
	if err := p.command.Start(); err != nil {
		_ = printed.Close()
		return nil, err
	}
	go func() {
		defer close(p.ended)
		_ = p.command.Wait() // Ending tells of it
	}()
	go func() {
		defer close(p.copied)
		_, _ = io.Copy(output, printed)
	}()
	p.stopGuard, err = guard(p.command.Process.Pid)
	if err != nil {
		p.Kill()
		return nil, err
	}
	return p, nil
}

// Ended is closed once the command itself has ended.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Ending says how a process that has ended did so.
func (p *Process) Ending() string {
	if status, ok := p.command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return fmt.Sprintf("died of signal %d (%[1]v)", status.Signal())
	}
	return fmt.Sprint("exited with status ", p.command.ProcessState.ExitCode())
}

// NotFound reports whether the shell, which has ended, knew no such command.
func (p *Process) NotFound() bool { return p.command.ProcessState.ExitCode() == notFoundStatus }

// Kill returns once the command has ended, and its output has been read.
func (p *Process) Kill() {
	killTree(p.command.Process.Pid)
	<-p.ended
	p.stopGuard()
	_ = p.printed.SetReadDeadline(time.Now().Add(pipeTime))
	<-p.copied
	_ = p.printed.Close()
}
