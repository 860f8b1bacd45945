package bench

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// allowedCores are those that the bench was started with.
var allowedCores = sync.OnceValues(func() (cores unix.CPUSet, err error) {
	err = unix.SchedGetaffinity(0, &cores)
	return cores, err
})

// reserveCore gives a server one core, and the rest, if there are any, to this process and the others.
// Otherwise Linux wakes clients on the core that wrote to them, where they hold up the server's ticks.
func reserveCore(server int, others ...int) (release func(), err error) {
	all, err := allowedCores()
	if err != nil || all.Count() < 2 {
		return func() {}, err
	}
	var one unix.CPUSet
	rest := all
	for core := 0; one.Count() == 0; core++ {
		if all.IsSet(core) {
			one.Set(core)
			rest.Clear(core)
		}
	}
	err = errors.Join(setAffinity(server, &one), setAffinity(os.Getpid(), &rest))
	for _, pid := range others {
		err = errors.Join(err, setAffinity(pid, &rest))
	}
	return func() { _ = setAffinity(os.Getpid(), &all) }, err // a failure would have shown just now
}

// setAffinity sets the cores of each thread. Later threads inherit them.
func setAffinity(pid int, cores *unix.CPUSet) error {
	threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if err := unix.SchedSetaffinity(id, cores); err != nil && !errors.Is(err, unix.ESRCH) {
			return fmt.Errorf("choose the cores of process %d: %w", pid, err)
		}
	}
	return err
}
