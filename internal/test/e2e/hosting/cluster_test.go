package hosting

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

var buildCluster = sync.OnceValues(func() (host.Programs, error) { return host.BuildPrograms(clusterDir) })

func clusterPrograms(t *testing.T) host.Programs {
	need.FullRun(t, need.Compiler)
	programs, err := buildCluster()
	check(t, err)
	return programs
}

// The guide's two machines are two folders here, and its addresses are loopback ports.
func TestTheTwoMachineGuideWorksWordForWord(t *testing.T) {
	t.Parallel()
	programs := clusterPrograms(t)
	need.Program(t, "openssl")
	one, two, broker := newServer(t), newServer(t), host.FreeAddress(t)
	veteran := one.start().player("grace")
	veteran.Open(t, "tanks").WaitFor("grace")
	veteran.Options = pinHostKey(t, veteran)
	one.stop()

	guide := replace(t, source(t, "docs/cluster.md"), "10.0.0.2:", two.dir+"/", "10.0.0.1:4222", broker, "10.0.0.1", "127.0.0.1", "scp ", "cp ")
	steps := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(guide, -1)
	if len(steps) != 5 {
		t.Fatalf("the guide has %d steps", len(steps))
	}
	step := func(machine *server, number int) *process {
		lines := strings.Split(strings.TrimSpace(steps[number-1][1]), "\n")
		if last := &lines[len(lines)-1]; strings.HasPrefix(*last, "nats-server") || strings.HasPrefix(*last, "hovershell") {
			*last = "exec " + *last // so that it ends with the test
		}
		cmd := exec.Command("sh", "-ec", strings.Join(lines, "\n"))
		cmd.Dir, cmd.Env = machine.dir, machine.command().Env
		cmd.Env = append(cmd.Env, "PATH="+string(programs)+":"+os.Getenv("PATH"))
		return launch(t, cmd)
	}
	finish := func(p *process) {
		if p.exitCode() != 0 {
			t.Fatal(p.output())
		}
	}
	finish(step(one, 1))
	step(one, 2).waitListening(broker)
	step(one, 3).waitOutput("is ready")
	finish(step(one, 4))
	step(two, 5).waitOutput("is ready")

	// The old account and the old host key are at the new machine, and its room is the first machine's too.
	veteran.Addr = two.ssh
	expect(t, veteran.Run(t, "stats").Stdout, "grace")
	term := veteran.Open(t, "tanks", "duel")
	term.WaitFor("grace")
	one.expectMatch()
	term.WaitFor("ada", "bob")
	expect(t, one.admin("who"), "one", "two")

	stranger := newServer(t)
	expect(t, stranger.refusal("--nats", "tls://"+broker, "--nats-ca", filepath.Join(one.dir, "nats.crt")), "Authorization Violation")
}

// A kubeObject is what this test reads of any kind.
type kubeObject struct {
	Kind     string
	Metadata struct{ Name string }
	Data     map[string]string
	Spec     struct {
		Template struct {
			Spec struct {
				Containers []struct {
					Env []struct {
						Name, Value string
						ValueFrom   struct{ FieldRef, SecretKeyRef any }
					}
				}
			}
		}
	}
}

// env fills in a pod's variables as the kubelet does.
func (o kubeObject) env(pod string) (env []string) {
	var earlier []string
	for _, variable := range o.Spec.Template.Spec.Containers[0].Env {
		value := strings.NewReplacer(earlier...).Replace(variable.Value)
		if variable.ValueFrom.FieldRef != nil {
			value = pod
		} else if variable.ValueFrom.SecretKeyRef != nil {
			value = "12e4ab"
		}
		env, earlier = append(env, variable.Name+"="+value), append(earlier, "$("+variable.Name+")", value)
	}
	return env
}

func TestTheClusterManifestsPodsRunAsProcessesAndRoll(t *testing.T) {
	t.Parallel()
	programs := clusterPrograms(t)
	var clients, routes [3]string
	for i := range routes {
		clients[i], routes[i] = host.FreeAddress(t), host.FreeAddress(t)
	}
	decoded, err := kubeDecoder(t)(replace(t, source(t, "deploy/kubernetes-cluster.yaml"), "hovershell-nats:4222", clients[0],
		"hovershell-nats-0.hovershell-nats:6222", routes[0], "hovershell-nats-1.hovershell-nats:6222", routes[1], "hovershell-nats-2.hovershell-nats:6222", routes[2]))
	if err != nil {
		t.Fatal(decoded)
	}
	expect(t, decoded, `"preStop":{"sleep":`)
	objects := map[string]kubeObject{}
	for line := range strings.Lines(decoded) {
		var object kubeObject
		check(t, json.Unmarshal([]byte(line), &object))
		objects[object.Kind+" "+object.Metadata.Name] = object
	}

	for i := range routes {
		dir := t.TempDir()
		config := replace(t, objects["ConfigMap hovershell-nats"].Data["nats.conf"],
			"0.0.0.0:4222", clients[i], "0.0.0.0:6222", routes[i], "0.0.0.0:8222", host.FreeAddress(t), "/data", dir)
		cmd := exec.Command(programs.NATS(), "--config", writeFile(t, filepath.Join(dir, "nats.conf"), config))
		cmd.Env = objects["StatefulSet hovershell-nats"].env(fmt.Sprint("hovershell-nats-", i))
		launch(t, cmd).waitListening(clients[i])
	}
	pod := func(part, suffix string) *server {
		s := newServer(t)
		s.env = objects["Deployment hovershell-"+part].env("hovershell-" + part + "-6d4b8c9f7d-" + suffix)
		for name, value := range objects["ConfigMap hovershell"].Data {
			s.env = append(s.env, name+"="+value)
		}
		return s.start()
	}
	home, old, edge := pod("home", "aaaaa"), pod("rooms", "aaaaa"), pod("edge", "aaaaa")
	term := edge.player("grace").Open(t, "tanks", "den")
	term.WaitFor("grace", "WASD drive")

	pod("rooms", "bbbbb")
	old.stop()
	home.stop()
	home.start()
	term.Type(terminal.Enter + "still here" + terminal.Enter)
	term.WaitFor("grace: still here")
	edge.expectMatch()
}

func TestComposesNATSTakesItsPasswordFromNoArgument(t *testing.T) {
	t.Parallel()
	compose, address, dir := source(t, "deploy/compose-cluster.yaml"), host.FreeAddress(t), t.TempDir()
	expect(t, compose, "command: [--config, /etc/hovershell/nats.conf]\n", "./nats.conf:/etc/hovershell/nats.conf:ro")
	variable := func(name string) string {
		value := regexp.MustCompile(name + `: '?(.*?)'?\n`).FindStringSubmatch(compose)[1]
		return name + "=" + regexp.MustCompile(`\$\{NATS_PASSWORD.*?\}`).ReplaceAllString(value, "12e4ab")
	}
	config := replace(t, source(t, "deploy/nats.conf"), "0.0.0.0:4222", address, "127.0.0.1:8222", host.FreeAddress(t), "/data", dir)
	cmd := exec.Command(clusterPrograms(t).NATS(), "--config", writeFile(t, filepath.Join(dir, "nats.conf"), config))
	cmd.Env = []string{variable("QUOTED_PASSWORD")}
	launch(t, cmd).waitListening(address)
	home := newServer(t)
	expect(t, home.refusal("--nats", address), "Authorization Violation")
	home.env = []string{replace(t, variable("HOVERSHELL_NATS"), "nats:4222", address)}
	home.start("--home")
}

func TestEveryNATSRecipeSyncsEachWrite(t *testing.T) {
	for _, file := range []string{"docs/cluster.md", "deploy/nats.conf", "deploy/kubernetes-cluster.yaml"} {
		expect(t, regexp.MustCompile(`jetstream \{.*\}`).FindString(source(t, file)), "sync_interval: always")
	}
}
