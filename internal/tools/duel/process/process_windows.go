package process

import (
	"os/exec"
	"strconv"
	"syscall"
)

const notFoundStatus = 9009

// shell gives cmd the line as it is, since cmd does not undo the quoting that Go would add.
func shell(line string) *exec.Cmd {
	command := exec.Command("cmd")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return command
}

// guard does nothing, since Windows has no process groups to signal.
func guard(int) (stop func(), err error) { return func() {}, nil }

func killTree(leader int) {
	_ = exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(leader)).Run() // it may have ended already
}
