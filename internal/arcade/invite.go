package arcade

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/words"
)

// An Address says how others reach the server.
type Address struct {
	// SSHHost and WebURL are empty unless the host has named them. Then the
	// name that a player used stands in, with these ports.
	SSHHost, WebURL  string
	SSHPort, WebPort int
}

// SSHCommand returns the command that runs the words on the server, for someone
// who reached it as host. With no words it opens the menu.
func (d Address) SSHCommand(host string, words ...string) string {
	command := []string{"ssh"}
	if len(words) > 0 {
		command = append(command, "-t")
	}
	if d.SSHPort != 22 {
		command = append(command, "-p", strconv.Itoa(d.SSHPort))
	}
	command = append(command, cmp.Or(d.SSHHost, host, "localhost"))
	return strings.Join(append(command, words...), " ")
}

// Page returns the address of the browser client, which ends in a slash.
func (d Address) Page(host string) string {
	if d.WebURL != "" {
		return strings.TrimSuffix(d.WebURL, "/") + "/"
	}
	hostPort := net.JoinHostPort(cmp.Or(d.SSHHost, host, "localhost"), strconv.Itoa(d.WebPort))
	return fmt.Sprintf("http://%s/", strings.TrimSuffix(hostPort, ":80"))
}

// Invite returns the command and the link that bring a friend to a room.
func (v *Visit) Invite(game, room string) (command, link string) {
	address, host := v.Arcade.Address, v.Arrival().Host
	return address.SSHCommand(host, game, room), address.Page(host) + "?" + url.Values{"game": {game}, "room": {room}}.Encode()
}

// ProposeRoom returns a name for a private room that is hard to guess.
func ProposeRoom() string { return words.Pair() + "-" + strings.ToLower(words.Code(6)) }
