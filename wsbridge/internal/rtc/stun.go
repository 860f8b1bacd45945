package rtc

import (
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pion/stun/v4"
)

const (
	stunTries = 3
	stunWait  = time.Second
)

// publicAddresses adds what the STUN servers see to the given addresses. A
// server that is down must not stop the start: browsers fall back to WebSocket.
func publicAddresses(socket net.PacketConn, given, stunServers []string, log *slog.Logger) ([]string, error) {
	for _, address := range given {
		if _, err := netip.ParseAddr(address); err != nil {
			return nil, fmt.Errorf("WebRTC address %q is not an IP address", address)
		}
	}
	addresses := slices.Clone(given)
	for _, server := range stunServers {
		uri, err := stun.ParseURI("stun:" + strings.TrimPrefix(server, "stun:"))
		if err != nil {
			return nil, fmt.Errorf("STUN server %q is not like stun:example.com:3478", server)
		}
		if seen, err := askSTUN(socket, net.JoinHostPort(uri.Host, strconv.Itoa(uri.Port))); err != nil {
			log.Warn("STUN server gave no address", "server", server, "error", err)
		} else if !slices.Contains(addresses, seen) {
			addresses = append(addresses, seen)
		}
	}
	return addresses, socket.SetReadDeadline(time.Time{})
}

func askSTUN(socket net.PacketConn, server string) (string, error) {
	target, err := net.ResolveUDPAddr("udp", server)
	if err != nil {
		return "", err
	}
	request := stun.MustBuild(stun.TransactionID, stun.BindingRequest)
	for try := 1; ; try++ {
		if _, err := socket.WriteTo(request.Raw, target); err != nil {
			return "", err
		}
		if seen, err := awaitMapping(socket, request); err == nil || try == stunTries {
			return seen, err
		}
	}
}

func awaitMapping(socket net.PacketConn, request *stun.Message) (string, error) {
	if err := socket.SetReadDeadline(time.Now().Add(stunWait)); err != nil {
		return "", err
	}
	buffer := make([]byte, 1500)
	for {
		n, _, err := socket.ReadFrom(buffer)
		if err != nil {
			return "", err
		}
		var response stun.Message
		var mapped stun.XORMappedAddress
		if stun.Decode(buffer[:n], &response) == nil && response.TransactionID == request.TransactionID && mapped.GetFrom(&response) == nil {
			return mapped.IP.String(), nil
		}
	}
}
