package host

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/slowlink"
)

// A Broker is a nats-server process.
type Broker struct {
	wires
	t               testing.TB
	program, config string
	client, monitor string
	output          output
	command         *exec.Cmd
}

// startBrokers starts one server, or a cluster whose routes all pass through links.
func startBrokers(t testing.TB, program string, count int) []*Broker {
	t.Helper()
	brokers, routes := make([]*Broker, count), make([]string, count)
	for i := range brokers {
		brokers[i] = &Broker{t: t, program: program, config: filepath.Join(t.TempDir(), "nats.conf"), client: FreeAddress(t), monitor: FreeAddress(t)}
		routes[i] = FreeAddress(t)
	}
	for i, b := range brokers {
		config := fmt.Sprintf("server_name: nats%d\nlisten: %q\nhttp: %q\njetstream { store_dir: %q }\n", i, b.client, b.monitor, filepath.Dir(b.config))
		var urls []string
		for j, other := range brokers {
			if j != i {
				urls = append(urls, fmt.Sprintf("%q", connect(t, &b.wires, &other.wires, routes[j])))
			}
		}
		if count > 1 {
			// Servers and clients would go round the links, if they were told any true address.
			nowhere := slowlink.Start(t, routes[i], slowlink.Shape{})
			nowhere.Stall()
			config += fmt.Sprintf("cluster { name: test, listen: %q, advertise: %q, no_advertise: true, routes: [%s] }\n", routes[i], nowhere.Addr(), strings.Join(urls, ", "))
		}
		must(t, os.WriteFile(b.config, []byte(config), 0o600))
	}
	for _, b := range brokers {
		b.Restart()
		t.Cleanup(func() {
			b.Kill()
			if t.Failed() {
				t.Logf("output of NATS at %s:\n%s", b.client, b.output.String())
			}
		})
	}
	for _, b := range brokers {
		b.WaitHealthy()
	}
	return brokers
}

// Restart runs a broker that was killed, on the same ports and data.
func (b *Broker) Restart() {
	b.t.Helper()
	b.command = exec.Command(b.program, "--config", b.config)
	b.command.Stderr = &b.output
	must(b.t, b.command.Start())
}

// WaitHealthy waits until the broker says that it and its streams are up to date.
func (b *Broker) WaitHealthy() {
	b.t.Helper()
	// It logs each question that it answers with no.
	pace := time.Tick(250 * time.Millisecond)
	Eventually(b.t, "NATS to be healthy", func() bool {
		<-pace
		return Healthy("http://" + b.monitor + "/healthz")
	})
}

// URL is the broker's own address, which no fault of a link touches.
func (b *Broker) URL() string { return "nats://" + b.client }

// Kill is kill -9.
func (b *Broker) Kill() {
	_ = b.command.Process.Kill() // it may have been killed before
	_ = b.command.Wait()         // it says that it was killed
}

// Signal sends a signal.
func (b *Broker) Signal(signal os.Signal) {
	b.t.Helper()
	must(b.t, b.command.Process.Signal(signal))
}

// Healthy reports whether a URL answers 200.
func Healthy(url string) bool {
	response, err := (&http.Client{Timeout: patience}).Get(url)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

var portsUsed atomic.Int32

// FreeAddress returns a loopback address that stays free until it is used,
// also over a restart: its port is below those that the system hands out.
func FreeAddress(t testing.TB) string {
	for range 1000 {
		address := fmt.Sprint("127.0.0.1:", 20000+(os.Getpid()*200+int(portsUsed.Add(1)))%12000)
		if listener, err := net.Listen("tcp", address); err == nil {
			must(t, listener.Close())
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
