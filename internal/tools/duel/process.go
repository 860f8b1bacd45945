package duel

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// A process is a shell command, with all that it starts.
type process struct {
	command   *exec.Cmd
	stopGuard func()
	ended     chan struct{}
	printed   *os.File
	copied    chan struct{}
}

func startProcess(line string, environment []string, output io.Writer) (*process, error) {
	// With a file for its output, Wait does not wait for the command's children.
	printed, prints, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer prints.Close()
	p := &process{command: shell(line), ended: make(chan struct{}), printed: printed, copied: make(chan struct{})}
	p.command.Env, p.command.Stdout, p.command.Stderr = environment, prints, prints
	if err := p.command.Start(); err != nil {
		_ = printed.Close()
		return nil, err
	}
	go func() {
		defer close(p.ended)
		_ = p.command.Wait() // ending tells of it
	}()
	go func() {
		defer close(p.copied)
		_, _ = io.Copy(output, printed)
	}()
	p.stopGuard, err = guard(p.command.Process.Pid)
	if err != nil {
		p.kill()
		return nil, err
	}
	return p, nil
}

// ending says how a process that has ended did so.
func (p *process) ending() string {
	if status, ok := p.command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return fmt.Sprintf("died of signal %d (%[1]v)", status.Signal())
	}
	return fmt.Sprint("exited with status ", p.command.ProcessState.ExitCode())
}

// notFound reports whether the shell, which has ended, knew no such command.
func (p *process) notFound() bool { return p.command.ProcessState.ExitCode() == notFoundStatus }

// kill returns once the command has ended, and its output has been read.
func (p *process) kill() {
	killTree(p.command.Process.Pid)
	<-p.ended
	p.stopGuard()
	// A daemon may have kept the pipe open.
	_ = p.printed.SetReadDeadline(time.Now().Add(exitTime))
	<-p.copied
	_ = p.printed.Close()
}
