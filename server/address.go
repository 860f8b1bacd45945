package server

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
)

// publicAddress says how players reach the listeners. A domain stands in for a
// missing --public-url.
func (in *instance) publicAddress() (arcade.Address, error) {
	c := in.flags
	if !c.takesPlayers() {
		return arcade.Address{}, nil
	}
	address := arcade.Address{SSHPort: portOf(in.sshListener), WebPort: portOf(in.webListener), SSHRelayed: c.ProxyProtocol && c.PublicSSH == ""}
	if c.PublicURL == nil && c.Domain != "" {
		host := strings.TrimSuffix(fmt.Sprintf("%s:%d", c.Domain, portOf(in.tlsListener)), ":443")
		c.PublicURL, address.WebURLGuessed = &url.URL{Scheme: "https", Host: host, Path: "/"}, true
	}
	if c.PublicURL != nil {
		address.WebURL, address.SSHHost = c.PublicURL.String(), c.PublicURL.Hostname()
	}
	if c.PublicSSH == "" {
		return address, nil
	}
	host, port, err := net.SplitHostPort(c.PublicSSH)
	if err != nil {
		host, port = strings.Trim(c.PublicSSH, "[]"), "22"
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		return address, fmt.Errorf("--public-ssh must look like play.example.com:22, not %q", c.PublicSSH)
	}
	address.SSHHost, address.SSHPort = cmp.Or(host, address.SSHHost), int(number)
	return address, nil
}

func portOf(listener net.Listener) int { return listener.Addr().(*net.TCPAddr).Port }
