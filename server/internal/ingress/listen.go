package ingress

import (
	"errors"
	"fmt"
	"net"
	"syscall"

	"github.com/hovershell/hovershell/internal/transport/tcp"
)

// Listen binds the TCP address that was given for a flag. An error names the
// flag and the likely remedy. writeBuffer bounds what the kernel holds for a client
// that stops reading. Left alone, that grows to megabytes.
func Listen(flag, address string, writeBuffer int) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, BindError(flag, address, err)
	}
	return directListener{listener, writeBuffer}, nil
}

type directListener struct {
	net.Listener
	writeBuffer int
}

func (l directListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	accepted := conn.(*net.TCPConn)
	_ = accepted.SetWriteBuffer(l.writeBuffer) // it fails only on a connection that has already gone
	return tcp.Direct(accepted), nil
}

// BindError explains why the address that was given for a flag cannot be bound.
func BindError(flag, address string, err error) error {
	_, port, _ := net.SplitHostPort(address)
	remedy := fmt.Sprintf("give %s a port such as :2222, or an address and a port such as 127.0.0.1:2222", flag)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) && port == "22":
		remedy = fmt.Sprintf("the system's own sshd probably has port 22: move it first, as docs/hosting.md shows, or choose another port with %s", flag)
	case errors.Is(err, syscall.EADDRINUSE):
		remedy = fmt.Sprintf("stop the program that has the port (`sudo lsof -i :%s` names it), or choose another with %s", port, flag)
	case errors.Is(err, syscall.EACCES):
		remedy = fmt.Sprintf("ports below 1024 need a privilege: use the packaged systemd service, "+
			"run `sudo setcap cap_net_bind_service=+ep` on this program, or choose a higher port with %s", flag)
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		remedy = fmt.Sprintf("that is not an address of this machine: `%s :%s` listens on all that it has", flag, port)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot listen on %s (%w); %s", address, err, remedy)
}
