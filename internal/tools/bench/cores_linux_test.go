package bench

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"
)

func TestTheServerAndItsClientsShareNoCore(t *testing.T) {
	server := exec.CommandContext(t.Context(), "cat")
	input, _ := server.StdinPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = input.Close(), server.Wait() }()
	cores := func(pid int) (set unix.CPUSet) {
		if err := unix.SchedGetaffinity(pid, &set); err != nil {
			t.Fatal(err)
		}
		return set
	}
	all := cores(os.Getpid())
	release, err := reserveCore(server.Process.Pid)
	if err != nil {
		t.Fatal(err)
	}
	its, ours := cores(server.Process.Pid), cores(os.Getpid())
	if its.Count() != 1 || ours.Count() != max(1, all.Count()-1) || its == ours && all.Count() > 1 {
		t.Errorf("of the cores %v, the server has %v and the clients %v", all, its, ours)
	}
	release()
	if cores(os.Getpid()) != all {
		t.Errorf("of the cores %v, %v are left", all, cores(os.Getpid()))
	}
}
