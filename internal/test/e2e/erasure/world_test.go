package erasure

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A world is a server or a cluster, with its people.
type world struct {
	t      *testing.T
	random *rand.Rand
	// root holds every folder of the test: the nodes' data, NATS's and the backups.
	root string
	// nodes has the home first. Players connect to edge.
	nodes  []*host.Host
	edge   *host.Host
	boss   terminal.Key
	people []*person
}

// start makes one server, or with NATS a home, a node for rooms and an edge.
func start(t *testing.T, seed uint64, nats *broker.Broker) *world {
	w := &world{t: t, random: rand.New(rand.NewPCG(seed, 0)), root: filepath.Dir(t.TempDir()), boss: terminal.NewKey(t)}
	admins := filepath.Join(t.TempDir(), "admins")
	site.Must(t, os.WriteFile(admins, []byte(w.boss.Authorized()), 0o600))
	add := func(flags ...string) {
		w.edge = host.Start(t, append(flags, "--admin-keys", admins, "--trusted-proxies", "127.0.0.1", "--drain", "0s")...)
		w.nodes = append(w.nodes, w.edge)
	}
	if nats == nil {
		add()
		return w
	}
	urls := "--nats=" + strings.Join(nats.URLs, ",")
	add(urls, "--node", "home", "--role", "rooms", "--home")
	add(urls, "--node", "rooms", "--role", "rooms")
	add(urls, "--node", "edge", "--role", "edge")
	return w
}

func (w *world) home() *host.Host { return w.nodes[0] }

func (w *world) stop() {
	for _, node := range slices.Backward(w.nodes) {
		node.Stop()
	}
}

// restart leaves no node running for a moment, so that nothing is left in any memory.
func (w *world) restart() {
	w.stop()
	for _, node := range w.nodes {
		node.Restart()
	}
	for _, p := range w.people {
		p.connect(&protocol.Hello{Token: p.token})
	}
}

func (w *world) admin(command ...string) {
	w.t.Helper()
	if result := (terminal.SSH{Addr: w.edge.SSH, Key: w.boss}).Run(w.t, command...); result.Code != 0 {
		w.t.Fatalf("%q: %+v", command, result)
	}
}

// backUp writes a backup of each kind, under the root.
func (w *world) backUp() {
	dir := w.t.TempDir()
	stream, err := os.Create(filepath.Join(dir, "stream.db"))
	site.Must(w.t, err)
	program := server.New(tanks.Game())
	site.Must(w.t, errors.Join(
		program.Run(w.t.Context(), []string{"backup", "--data", w.home().Data, filepath.Join(dir, "file.db")}, io.Discard, io.Discard),
		program.Run(w.t.Context(), []string{"backup", "--data", w.home().Data, "-"}, stream, io.Discard), stream.Close()))
}

// word returns one that is nowhere else, and that the rule on confusable names leaves as it is.
func (w *world) word() string {
	word := []byte("zq")
	for range 8 {
		word = append(word, "bcfghjkpstxy"[w.random.IntN(12)])
	}
	return string(word)
}

// A person has an account, and a browser at an address of their own.
type person struct {
	*world
	conn                       *client.Client
	name, token, address, room string
	key                        terminal.Key
	// secrets are all that must go with the account.
	secrets []string
}

func (w *world) signUp() *person {
	p := &person{world: w, address: fmt.Sprintf("198.18.%d.%d", 100+len(w.people), 100+w.random.IntN(100))}
	p.name = p.secret()
	p.connect(&protocol.Hello{Name: p.name})
	p.secrets = append(p.secrets, p.address, fmt.Sprintf("%x", sha256.Sum256([]byte(p.token))))
	w.people = append(w.people, p)
	return p
}

func (w *world) signUpAndLeave() *person {
	p := w.signUp()
	p.leaveWorld()
	site.Must(w.t, p.conn.Close())
	w.edge.WaitOutput(`disconnected" name=` + p.name)
	return p
}

func (p *person) secret() string {
	p.secrets = append(p.secrets, p.word())
	return p.secrets[len(p.secrets)-1]
}

func (p *person) connect(hello *protocol.Hello) {
	p.t.Helper()
	conn, err := client.Dial(p.t.Context(), p.edge.WebSocket(), client.Options{Header: http.Header{"X-Forwarded-For": {p.address}}})
	site.Must(p.t, err)
	p.t.Cleanup(func() { _ = conn.Close() })
	p.conn = conn
	p.token = p.ask(protocol.ActionHello, hello).(*protocol.Welcome).Token
}

func (p *person) patience() context.Context {
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Minute)
	p.t.Cleanup(cancel)
	return ctx
}

func (p *person) ask(action protocol.Action, message proto.Message) proto.Message {
	p.t.Helper()
	answer, err := p.conn.Ask(p.patience(), action, message, nil)
	if err != nil {
		p.t.Fatalf("%s of %s: %v", action.Name, p.name, err)
	}
	return answer
}

func (p *person) play(room string) {
	p.t.Helper()
	p.room = room
	p.ask(protocol.ActionJoin, &protocol.Join{Room: room, Seconds: 2, Bots: "insane", BotCount: 2})
	p.ask(protocol.ActionReady, nil)
}

func (p *person) rename() {
	p.name = p.secret()
	p.ask(protocol.ActionRename, &protocol.Rename{Name: p.name})
}

func (p *person) saveSetting() {
	p.ask(protocol.ActionSaveSetting, &protocol.SaveSetting{Name: "motto", Value: p.secret(), Confirm: true})
}

func (p *person) chat() {
	p.ask(protocol.ActionSay, &protocol.Say{Text: "I am " + p.name + ", " + p.secret(), Channel: []string{"", "lobby"}[p.random.IntN(2)]})
}

func (p *person) write(to *person, text string) {
	p.ask(protocol.ActionSay, &protocol.Say{Text: "/msg " + to.name + " " + text})
}

func (p *person) report(other *person, reason string) {
	p.ask(protocol.ActionSay, &protocol.Say{Text: "/report " + other.name + " " + reason})
}

func (p *person) beMuted() {
	p.admin("mute", p.name, "--reason", p.secret())
	p.admin("unmute", p.name)
}

func (p *person) enterTournament() {
	p.ask(protocol.ActionCreateTournament, &protocol.CreateTournament{Name: p.word()})
}

func (p *person) linkCode() string {
	return p.ask(protocol.ActionNewLinkCode, nil).(*protocol.LinkCode).Code
}

func (p *person) linkKey() {
	p.key = terminal.NewKey(p.t)
	p.secrets = append(p.secrets, ssh.FingerprintSHA256(p.key.Signer.PublicKey()))
	p.overSSH("link", p.linkCode())
}

func (p *person) overSSH(command ...string) {
	p.t.Helper()
	if result := (terminal.SSH{Addr: p.edge.SSH, Key: p.key}).Run(p.t, command...); result.Code != 0 {
		p.t.Fatalf("%q: %+v", command, result)
	}
}

func (p *person) mergeInto(other *person) {
	p.ask(protocol.ActionLink, &protocol.Link{Code: other.linkCode(), Merge: true})
	other.secrets = append(other.secrets, p.secrets...)
	p.leaveWorld()
}

// unlinkOthers leaves one way in, without which a link would move the device and merge nothing.
func (p *person) unlinkOthers() {
	for _, device := range p.ask(protocol.ActionListDevices, nil).(*protocol.DeviceList).Devices {
		if !device.Current {
			p.ask(protocol.ActionUnlink, &protocol.Unlink{Id: device.Id})
		}
	}
}

func (p *person) leaveWorld() {
	p.people = slices.DeleteFunc(p.people, func(other *person) bool { return other == p })
}
