//go:build unix

package process

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

const notFoundStatus = 127

// shell runs a line in a session of its own.
func shell(line string) *exec.Cmd {
	command := exec.Command("/bin/sh", "-c", line)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return command
}

// guard kills a process group if this program dies with no chance to clean up, which ends the guard's input.
func guard(leader int) (stop func(), err error) {
	command := shell(fmt.Sprintf("read line; kill -s KILL -- -%d", leader))
	if _, err = command.StdinPipe(); err == nil {
		err = command.Start()
	}
	return func() {
		if command.Process != nil {
			_ = command.Process.Kill()
			_ = command.Wait()
		}
	}, err
}

func killTree(leader int) {
	for _, pid := range append(family(leader), -leader) {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended already
	}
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
