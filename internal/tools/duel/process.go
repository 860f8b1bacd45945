package duel

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A process is a shell command, in a session of its own with all that it starts.
type process struct {
	command *exec.Cmd
	// guard kills the command's group when its input ends, which happens only if
	// this program dies with no chance to clean up.
	guard   *exec.Cmd
	ended   chan struct{}
	printed *os.File
	copied  chan struct{}
}

func startProcess(line, variable string, output io.Writer) (*process, error) {
	// With a file for its output, Wait does not wait for the command's children.
	printed, prints, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer prints.Close()
	p := &process{command: inSession(line), ended: make(chan struct{}), printed: printed, copied: make(chan struct{})}
	p.command.Env, p.command.Stdout, p.command.Stderr = append(os.Environ(), variable, "PYTHONUNBUFFERED=1"), prints, prints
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
	p.guard = inSession(fmt.Sprintf("read line; kill -s KILL -- -%d", p.command.Process.Pid))
	if _, err = p.guard.StdinPipe(); err == nil {
		err = p.guard.Start()
	}
	if err != nil {
		p.kill()
		return nil, err
	}
	return p, nil
}

func inSession(line string) *exec.Cmd {
	command := exec.Command("/bin/sh", "-c", line)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return command
}

// ending says how a process that has ended did so.
func (p *process) ending() string {
	if status, ok := p.command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return fmt.Sprintf("died of signal %d (%[1]v)", status.Signal())
	}
	return fmt.Sprint("exited with status ", p.command.ProcessState.ExitCode())
}

// notFound reports whether the shell, which has ended, knew no such command.
func (p *process) notFound() bool { return p.command.ProcessState.ExitCode() == 127 }

// kill returns once the command has ended, and its output has been read.
func (p *process) kill() {
	leader := p.command.Process.Pid
	for _, pid := range append(family(leader), -leader) {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended already
	}
	<-p.ended
	if p.guard.Process != nil {
		_ = p.guard.Process.Kill()
		_ = p.guard.Wait()
	}
	// A daemon may have kept the pipe open.
	_ = p.printed.SetReadDeadline(time.Now().Add(exitTime))
	<-p.copied
	_ = p.printed.Close()
}

// family lists a session's processes and their descendants, where there is a /proc.
// Some leave the leader's group, as timeout and setsid do.
func family(session int) (pids []int) {
	children := map[int][]int{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		// After the name, which may hold anything, come the state, parent, group and session.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 4 {
			continue
		}
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		parent, _ := strconv.Atoi(fields[1])
		if fields[3] == strconv.Itoa(session) {
			pids = append(pids, pid)
		} else {
			children[parent] = append(children[parent], pid)
		}
	}
	for i := 0; i < len(pids); i++ {
		pids = append(pids, children[pids[i]]...)
	}
	return pids
}
